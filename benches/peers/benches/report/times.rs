//! One set's times, from runs of `measure`.

use std::error::Error;
use std::process::{Command, Stdio};

use codekem::Backend;
use codekem_peers::plan::{FLOOR, ML_KEM, Operation, Scheme, Table, YARDSTICK};

pub struct Times {
    pub set: &'static str,
    pub table: &'static Table,
    entries: Vec<Entry>,
}

struct Entry {
    operation: Operation,
    side: String,
    microseconds: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Flags {
    Default,
    Native,
}

fn is_peer(side: &str) -> bool {
    ![FLOOR, ML_KEM, YARDSTICK].contains(&side)
        && Backend::available().all(|backend| backend.name() != side)
}

fn run(set: &str, scheme: Scheme, flags: Flags) -> Result<Vec<Entry>, Box<dyn Error>> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--locked", "--release", "--bin", "measure"]);
    match scheme {
        Scheme::McEliece => cargo.args(["--features", set]),
        // It declares Rust 1.96, and builds with 1.95.
        Scheme::Hqc => cargo.args(["--features", "lib-q-hqc", "--ignore-rust-version"]),
    };
    if flags == Flags::Native {
        cargo.env("RUSTFLAGS", "-C target-cpu=native").arg("--no-default-features");
        cargo.args(["--target-dir", concat!(env!("CARGO_TARGET_TMPDIR"), "/native")]);
    }
    let output = cargo.args(["--", set]).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("measuring {set} failed").into());
    }
    let output = String::from_utf8(output.stdout)?;
    let entry = |line| parse(line).ok_or_else(|| format!("unexpected output {line:?}").into());
    output.lines().map(entry).collect()
}

fn parse(line: &str) -> Option<Entry> {
    let [name, side, time] = line.split('\t').collect::<Vec<_>>().try_into().ok()?;
    let operation = Operation::ALL.into_iter().find(|operation| operation.name() == name)?;
    Some(Entry { operation, side: side.into(), microseconds: time.parse().ok()? })
}

impl Times {
    /// Peers that need it get the better of two builds. codekem always has the default flags, which
    /// keep each back end to its own instructions.
    pub fn measure(set: &'static str, table: &'static Table) -> Result<Self, Box<dyn Error>> {
        eprintln!("checking and timing {set}");
        let mut entries = run(set, table.scheme, Flags::Default)?;
        if table.native_peers {
            let native = run(set, table.scheme, Flags::Native)?;
            entries.extend(native.into_iter().filter(|entry| is_peer(&entry.side)));
        }
        Ok(Self { set, table, entries })
    }

    /// The sides' names, in the order of their first turns.
    pub fn sides(&self) -> Vec<&str> {
        let mut sides = Vec::new();
        for entry in &self.entries {
            if !sides.contains(&entry.side.as_str()) {
                sides.push(&entry.side);
            }
        }
        sides
    }

    fn best(&self, operation: Operation, counts: impl Fn(&str) -> bool) -> Option<f64> {
        let entries = self.entries.iter().filter(|entry| entry.operation == operation);
        entries.filter(|entry| counts(&entry.side)).map(|entry| entry.microseconds).reduce(f64::min)
    }

    pub fn of(&self, operation: Operation, side: &str) -> Option<f64> {
        self.best(operation, |name| name == side)
    }

    /// Vector back ends race the fastest peer, and the portable one the portable peer, if any.
    pub fn speedup(&self, operation: Operation, backend: &str) -> Option<f64> {
        let rival = match backend {
            "portable" => self.of(operation, self.table.portable_peer?),
            _ => self.best(operation, is_peer),
        };
        Some(rival? / self.of(operation, backend)?)
    }
}
