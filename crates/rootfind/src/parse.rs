//! Reading a method's name.

use core::str::FromStr;

use crate::error::Error;
use crate::method::{ConstantTime, Hybrid, Method};

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, parameters) = match text.split_once('(') {
            Some((name, rest)) => (name, Some(rest)),
            None => (text, None),
        };
        let known = Self::ALL.iter().find(|method| method.name() == name);
        let method = *known.ok_or(Error::UnknownMethod)?;
        let Some(parameters) = parameters else { return Ok(method) };
        let hybrid = parameters.strip_suffix(')').and_then(|pair| {
            let (a, b) = pair.split_once(',')?;
            Some(Hybrid { a: a.trim().parse().ok()?, b: b.trim().parse().ok()? })
        });
        match (method, hybrid) {
            (Self::DcmpDivVartime(_), Some(_)) => Ok(Self::DcmpDivVartime(hybrid)),
            (Self::DcmpDivBtz2Vartime(_), Some(_)) => Ok(Self::DcmpDivBtz2Vartime(hybrid)),
            _ => Err(Error::BadParameters),
        }
    }
}

impl FromStr for ConstantTime {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let method: Method = text.parse()?;
        method.constant_time().ok_or(Error::NotConstantTime(method))
    }
}
