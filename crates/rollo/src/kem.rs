//! Keys and the three operations.
//!
//! In ROLLO-I and III the shared secret is the hash of the error's support. ROLLO-II encrypts a
//! random message with coins derived from it, and the receiver repeats that to check it.

use alloc::boxed::Box;

use codekem_gf::ct::{declassify, wiping_stack};
use codekem_gf::{Backend, Buffer, Mask};
use codekem_kem::scheme::{Random, Scheme};
use codekem_kem::{Error, Part};
use sha3::{Digest, Sha3_512};

use crate::code::{Receiver, Sender, sha512};
use crate::params::{DIGEST, Family, Params, Version};
use crate::pke::{self, Message};
use crate::source::{SEED, Source, expand};

/// Runs an operation, then wipes more stack than it uses in an optimised build.
#[inline(always)]
pub(crate) fn wiping<R>(operation: impl FnOnce() -> R) -> R {
    wiping_stack::<{ 18 * 1024 }, R>(operation)
}

/// A checked and expanded public key.
pub struct Public {
    bytes: Box<[u8]>,
    pub(crate) sender: Box<dyn Sender>,
}

/// An expanded secret key.
///
/// Optional fields are boxed: the unused bytes of a `None` would carry secrets from the stack.
pub struct Secret {
    bytes: Buffer<u8>,
    pub(crate) receiver: Box<dyn Receiver>,
    /// ROLLO-II's public key, to encrypt again.
    public: Option<Box<Public>>,
    /// The seed of ROLLO-III's h. The encoding lacks it, so only a generated key has it.
    h_seed: Option<Box<Buffer<u8>>>,
}

impl Clone for Public {
    fn clone(&self) -> Self {
        Self { bytes: self.bytes.clone(), sender: self.sender.duplicate() }
    }
}

impl Clone for Secret {
    fn clone(&self) -> Self {
        let (bytes, public) = (self.bytes.clone(), self.public.clone());
        Self { bytes, receiver: self.receiver.duplicate(), public, h_seed: self.h_seed.clone() }
    }
}

impl AsRef<[u8]> for Public {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl AsRef<[u8]> for Secret {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Params {
    fn expand(&'static self, backend: Backend, bytes: Buffer<u8>) -> Secret {
        Secret { receiver: self.code.receiver(backend, &bytes), bytes, public: None, h_seed: None }
    }

    fn publish(&self, secret: &Secret) -> Public {
        let mut bytes = alloc::vec![0; self.info.public_key_len].into_boxed_slice();
        if let Some(seed) = &secret.h_seed {
            bytes[self.shape.vector_len()..].copy_from_slice(seed);
        }
        let sender = secret.receiver.publish(&mut bytes);
        // Harmless: this is the public key.
        declassify(&mut bytes[..]);
        Public { bytes, sender }
    }

    /// Writes ROLLO-II's ciphertext for a message: its encryption, then its hash.
    fn seal(&self, public: &Public, message: &Message, ciphertext: &mut [u8]) -> Result<(), Error> {
        let mut coins = [0; DIGEST];
        match self.shape.version {
            Version::V2019 => expand(message, &mut coins[..SEED]),
            Version::V2020 => coins = Sha3_512::digest(message).into(),
        }
        let (encrypted, check) = ciphertext.split_at_mut(ciphertext.len() - DIGEST);
        check.copy_from_slice(&sha512(&[message]));
        pke::encrypt(public, message, &coins, encrypted)
    }
}

/// ROLLO-II's shared secret.
fn bind(message: &Message, ciphertext: &[u8]) -> [u8; DIGEST] {
    sha512(&[message, &ciphertext[..ciphertext.len() - DIGEST]])
}

impl Scheme for Params {
    type Backend = Backend;
    type Public = Public;
    type Secret = Secret;
    type Failure = Error;

    fn generate(
        &'static self,
        backend: Backend,
        random: &mut Random<'_>,
    ) -> Result<(Public, Secret), Error> {
        wiping(|| {
            let mut bytes = Buffer::zeroed(self.info.secret_key_len);
            random(&mut bytes[..SEED])?;
            let mut secret = self.expand(backend, bytes);
            if self.shape.family == Family::III {
                random(secret.h_seed.insert(Box::new(Buffer::zeroed(SEED))))?;
            }
            let public = self.publish(&secret);
            if self.shape.family == Family::II {
                secret.bytes[SEED..].copy_from_slice(&public.bytes);
                secret.public = Some(Box::new(public.clone()));
            }
            Ok((public, secret))
        })
    }

    fn import_public(&'static self, backend: Backend, bytes: &[u8]) -> Result<Public, Error> {
        self.check_padding(Part::PublicKey, &bytes[..self.shape.vector_len()])?;
        Ok(Public { bytes: bytes.into(), sender: self.code.sender(backend, bytes) })
    }

    fn import_secret(&'static self, backend: Backend, bytes: &[u8]) -> Result<Secret, Error> {
        wiping(|| {
            let mut secret = self.expand(backend, bytes.into());
            if self.shape.family == Family::II {
                let public = &mut secret.bytes[SEED..];
                // Harmless: this part of the encoding is the public key.
                declassify(public);
                self.check_padding(Part::SecretKey, public)?;
                // Harmless: it holds for every key that generation makes.
                if !secret.receiver.owns(public).declassify() {
                    let cause = "its public key does not belong to its seed";
                    return Err(Error::InvalidSecretKey { set: self.info.name, cause });
                }
                secret.public = Some(Box::new(self.import_public(backend, public)?));
            }
            Ok(secret)
        })
    }

    fn derive_public(&'static self, secret: &Secret) -> Result<Public, Error> {
        if self.shape.family == Family::III && secret.h_seed.is_none() {
            let cause =
                "only a generated one has a public key, as the encoding lacks the seed of h";
            return Err(Error::InvalidSecretKey { set: self.info.name, cause });
        }
        Ok(secret.public.as_deref().cloned().unwrap_or_else(|| wiping(|| self.publish(secret))))
    }

    fn encapsulate(
        &'static self,
        public: &Public,
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        wiping(|| {
            let key = if self.shape.family == Family::II {
                let mut message = [0; DIGEST];
                random(&mut message)?;
                self.seal(public, &message, ciphertext)?;
                bind(&message, ciphertext)
            } else {
                public.sender.send(&mut Source::Generator(random), ciphertext)?
            };
            // Harmless: the ciphertext is sent in the clear.
            declassify(ciphertext);
            shared.copy_from_slice(&key);
            Ok(())
        })
    }

    fn decapsulate(
        &'static self,
        secret: &Secret,
        ciphertext: &[u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        wiping(|| {
            let (key, valid) = if let Some(public) = &secret.public {
                let encrypted = &ciphertext[..ciphertext.len() - DIGEST];
                let (message, found) = pke::decrypt(secret, encrypted);
                let mut again = Buffer::zeroed(ciphertext.len());
                self.seal(public, &message, &mut again)?;
                (bind(&message, ciphertext), found & Mask::slices_equal(&again, ciphertext))
            } else {
                secret.receiver.receive(ciphertext)
            };
            // Harmless: rejection is explicit, so the caller learns this bit, and only this bit.
            if !valid.declassify() {
                return Err(Error::Rejected);
            }
            shared.copy_from_slice(&key);
            Ok(())
        })
    }
}
