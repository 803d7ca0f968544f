//! Whose code a trace ran, so that a check of one back end cannot pass on another's.

use std::collections::BTreeSet;
use std::ops::Range;
use std::process::Command;

use codekem_gf::backend::TABLE;
use iced_x86::CpuidFeature;

/// Extensions that only a back end uses. The C library and the hashes may use any other, whichever
/// back end runs.
pub const TELLTALES: [(&str, CpuidFeature); 2] =
    [("gfni", CpuidFeature::GFNI), ("vpclmulqdq", CpuidFeature::VPCLMULQDQ)];

/// The address at which the program was loaded.
pub fn base() -> u64 {
    unsafe extern "C" {
        static __ehdr_start: u8;
    }
    &raw const __ehdr_start as u64
}

/// Where each kernel of the program lies, and its back end's name.
pub struct Kernels(Vec<(Range<u64>, &'static str)>);

impl Kernels {
    /// Every kernel is an instance of its token's `call`, and bears that name in the symbol table.
    pub fn find() -> Result<Self, String> {
        let symbols = std::env::current_exe()
            .and_then(|program| Command::new("nm").args(["-C", "-S"]).arg(program).output())
            .map_err(|cause| format!("cannot read the program's symbols with nm: {cause}"))?;
        let kernel = |line: &str| {
            let [start, len, _, symbol] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
                return None;
            };
            let (module, rest) = symbol.strip_prefix("<codekem_gf::backend::")?.split_once("::")?;
            let row = TABLE.iter().find(|row| row.0 == module && rest.contains("Token>::call"))?;
            let start = base() + u64::from_str_radix(start, 16).ok()?;
            Some((start..start + u64::from_str_radix(len, 16).ok()?, row.0))
        };
        Ok(Self(String::from_utf8_lossy(&symbols.stdout).lines().filter_map(kernel).collect()))
    }

    /// The back end whose kernel holds `address`, if any does.
    pub fn owner(&self, address: u64) -> Option<&'static str> {
        self.0.iter().find(|kernel| kernel.0.contains(&address)).map(|kernel| kernel.1)
    }
}

/// What some traces show of the back ends that ran.
#[derive(Default)]
pub struct Origin {
    pub kernels: BTreeSet<&'static str>,
    pub has_telltale: bool,
}

impl Origin {
    /// Fails unless the code was that of the back end with this name and these instructions alone.
    pub fn check(&self, name: &str, instructions: &[&str]) -> Result<(), String> {
        if !self.kernels.iter().eq([&name]) {
            return Err(format!("the kernels that ran were those of {:?}", self.kernels));
        }
        if self.has_telltale != TELLTALES.iter().any(|pair| instructions.contains(&pair.0)) {
            return Err("the instructions are another back end's".into());
        }
        Ok(())
    }
}
