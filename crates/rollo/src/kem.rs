//! Keys and the three operations.
//!
//! In ROLLO-I and III the shared secret is the hash of the error's support. ROLLO-II encrypts a
//! random message with coins derived from it, and the receiver repeats that to check it.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;

use codekem_gf::ct::{declassify, wiping_stack};
use codekem_gf::{Backend, Buffer, Mask, stack_depth};
use codekem_kem::scheme::{self, Info, Pair, Random, Scheme, Shared};
use codekem_kem::{Error, Part};
use sha3::{Digest, Sha3_512};

use crate::code::{Message, Receiver, Rollo, Sender, sha512};
use crate::params::{DIGEST, Family, SEED, Version};
use crate::source::{Source, expand};

/// Runs an operation, then wipes more stack than it uses.
#[inline(always)]
pub(crate) fn wiping<R>(operation: impl FnOnce() -> R) -> R {
    wiping_stack::<{ stack_depth!(18, 18, 576) }, R>(operation)
}

impl<const M: usize> Scheme for Rollo<M> {
    fn info(&self) -> &Info {
        &self.params.info
    }

    fn generate(&'static self, backend: Backend, random: &mut Random<'_>) -> Result<Pair, Error> {
        let family = self.params.shape.family;
        wiping(|| {
            let mut bytes = Buffer::zeroed(self.params.info.secret_key_len);
            random(&mut bytes[..SEED])?;
            let mut secret = Secret::expand(self, backend, bytes);
            if family == Family::III {
                random(secret.h_seed.insert(Box::new(Buffer::zeroed(SEED))))?;
            }
            let public = secret.publish();
            if family == Family::II {
                secret.bytes[SEED..].copy_from_slice(&public.bytes);
                secret.public = Some(Box::new(public.clone()));
            }
            Ok((Shared::new(public) as _, Shared::new(secret) as _))
        })
    }

    fn import_public(
        &'static self,
        backend: Backend,
        bytes: Cow<'_, [u8]>,
    ) -> Result<Shared<dyn scheme::Public>, Error> {
        let sender = Sender::new(self, backend, &bytes);
        if !sender.has_plausible_rank() {
            let cause = "its rank is so low that anyone could find the secrets sent to it";
            return Err(Error::InvalidPublicKey { set: self.params.info.name, cause });
        }
        Ok(Shared::new(Public { bytes: bytes.into_owned(), sender }))
    }

    fn import_secret(
        &'static self,
        backend: Backend,
        bytes: &[u8],
    ) -> Result<Shared<dyn scheme::Secret>, Error> {
        let Info { name: set, public_key_rows, .. } = self.params.info;
        wiping(|| {
            let mut secret = Secret::expand(self, backend, bytes.into());
            if self.params.shape.family == Family::II {
                let public = &mut secret.bytes[SEED..];
                // Harmless: this part of the encoding is the public key.
                declassify(public);
                if public_key_rows.have_padding_set(0, public) {
                    return Err(Error::Padding { set, part: Part::SecretKey });
                }
                let sender = Sender::new(self, backend, public);
                // Harmless: it holds for every key that generation makes.
                if !secret.receiver.owns(&sender).declassify() {
                    let cause = "its public key does not belong to its seed";
                    return Err(Error::InvalidSecretKey { set, cause });
                }
                secret.public = Some(Box::new(Public { bytes: public.to_vec(), sender }));
            }
            Ok(Shared::new(secret) as _)
        })
    }
}

#[derive(Clone)]
pub(crate) struct Public<const M: usize> {
    bytes: Vec<u8>,
    pub sender: Sender<M>,
}

impl<const M: usize> Public<M> {
    /// Writes ROLLO-II's ciphertext for a message: its encryption, then its hash.
    fn seal(&self, message: &Message, ciphertext: &mut [u8]) -> Result<(), Error> {
        let mut coins = [0; DIGEST];
        match self.sender.set.params.shape.version {
            Version::V2019 => expand(message, &mut coins[..SEED]),
            Version::V2020 => coins = Sha3_512::digest(message).into(),
        }
        let (encrypted, check) = ciphertext.split_at_mut(ciphertext.len() - DIGEST);
        check.copy_from_slice(&sha512(&[message]));
        self.sender.encrypt(message, &coins, encrypted)
    }
}

/// ROLLO-II's shared secret.
fn bind(message: &Message, ciphertext: &[u8]) -> [u8; DIGEST] {
    sha512(&[message, &ciphertext[..ciphertext.len() - DIGEST]])
}

impl<const M: usize> scheme::Public for Public<M> {
    fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn encapsulate(
        &self,
        random: &mut Random<'_>,
        ciphertext: &mut [u8],
        shared: &mut [u8],
    ) -> Result<(), Error> {
        wiping(|| {
            let key = if self.sender.set.params.shape.family == Family::II {
                let mut message = [0; DIGEST];
                random(&mut message)?;
                self.seal(&message, ciphertext)?;
                bind(&message, ciphertext)
            } else {
                self.sender.send(&mut Source::Generator(random), ciphertext)?
            };
            // Harmless: the ciphertext is sent in the clear.
            declassify(ciphertext);
            shared.copy_from_slice(&key);
            Ok(())
        })
    }
}

/// Optional fields are boxed: the unused bytes of a `None` would carry secrets from the stack.
pub(crate) struct Secret<const M: usize> {
    bytes: Buffer<u8>,
    pub receiver: Receiver<M>,
    /// ROLLO-II's public key, to encrypt again.
    public: Option<Box<Public<M>>>,
    /// The seed of ROLLO-III's h. The encoding lacks it, so only a generated key has it.
    h_seed: Option<Box<Buffer<u8>>>,
}

impl<const M: usize> Secret<M> {
    fn expand(set: &'static Rollo<M>, backend: Backend, bytes: Buffer<u8>) -> Self {
        Self { receiver: Receiver::new(set, backend, &bytes), bytes, public: None, h_seed: None }
    }

    fn publish(&self) -> Public<M> {
        let params = &self.receiver.set.params;
        let mut bytes = alloc::vec![0; params.info.public_key_len];
        if let Some(seed) = &self.h_seed {
            bytes[params.shape.vector_len()..].copy_from_slice(seed);
        }
        let sender = self.receiver.publish(&mut bytes);
        // Harmless: this is the public key.
        declassify(&mut bytes[..]);
        Public { bytes, sender }
    }
}

impl<const M: usize> scheme::Secret for Secret<M> {
    fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn public_key(&self) -> Result<Shared<dyn scheme::Public>, Error> {
        let params = &self.receiver.set.params;
        if params.shape.family == Family::III && self.h_seed.is_none() {
            let cause =
                "only a generated one has a public key, as the encoding lacks the seed of h";
            return Err(Error::InvalidSecretKey { set: params.info.name, cause });
        }
        Ok(wiping(|| {
            Shared::new(self.public.as_deref().cloned().unwrap_or_else(|| self.publish()))
        }))
    }

    fn decapsulate(&self, ciphertext: &[u8], shared: &mut [u8]) -> Result<(), Error> {
        wiping(|| {
            let (key, valid) = if let Some(public) = &self.public {
                let (message, found) =
                    self.receiver.decrypt(&ciphertext[..ciphertext.len() - DIGEST]);
                let mut again = Buffer::zeroed(ciphertext.len());
                public.seal(&message, &mut again)?;
                (bind(&message, ciphertext), found & Mask::slices_equal(&again, ciphertext))
            } else {
                self.receiver.receive(ciphertext)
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
