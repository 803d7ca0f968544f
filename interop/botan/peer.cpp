// The commands of the keytool example, done by Botan, and one that writes a key pair out again.

#include "botan_all.h"

#include <fstream>
#include <iostream>
#include <iterator>

using Bytes = std::span<const uint8_t>;

static std::vector<uint8_t> read_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

static void write_file(const std::string& path, Bytes bytes) {
    std::ofstream(path, std::ios::binary) << std::string(bytes.begin(), bytes.end());
}

static void write_pair(const Botan::Public_Key& pub, const Botan::Private_Key& secret, const std::string& stem) {
    write_file(stem + "-public.der", Botan::X509::BER_encode(pub));
    write_file(stem + "-secret.der", Botan::PKCS8::BER_encode(secret));
    std::ofstream(stem + "-public.pem") << Botan::X509::PEM_encode(pub);
    std::ofstream(stem + "-secret.pem") << Botan::PKCS8::PEM_encode(secret);
}

static void show(Bytes shared) {
    std::cout << Botan::hex_encode(Botan::HashFunction::create_or_throw("SHA-256")->process(shared), false) << '\n';
}

int main(int count, char** words) try {
    if (count != 4 && count != 5) throw std::invalid_argument("see interop/botan/run for the commands");
    const std::string command = words[1], first = words[2], second = words[3];
    auto& rng = Botan::system_rng();

    if (command == "generate") {
        const auto secret = Botan::create_private_key("ClassicMcEliece", rng, first);
        write_pair(*secret->public_key(), *secret, second);
    } else if (command == "rewrite" && count == 5) {
        write_pair(*Botan::X509::load_key(read_file(first)), *Botan::PKCS8::load_key(read_file(second)), words[4]);
    } else if (command == "encapsulate") {
        const auto pub = Botan::X509::load_key(read_file(first));
        const auto result = Botan::PK_KEM_Encryptor(*pub, "Raw").encrypt(rng);
        write_file(second, result.encapsulated_shared_key());
        show(result.shared_key());
    } else if (command == "decapsulate") {
        const auto secret = Botan::PKCS8::load_key(read_file(first));
        show(Botan::PK_KEM_Decryptor(*secret, rng, "Raw").decrypt(read_file(second)));
    } else {
        throw std::invalid_argument("unknown command " + command);
    }
} catch (const std::exception& error) {
    std::cerr << "Botan: " << error.what() << '\n';
    return 1;
}
