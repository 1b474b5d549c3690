//! The listings are stored beside their objects, so these need no LLVM.

use std::fs;

use wavetune_sim::gcn::Object;
use wavetune_sim::{Code, Error, LineNumber};
use wavetune_workloads::{Check, Input, Source, SourceOptions};

use crate::{Folder, assert_says, fixture, run};

const FILES: [(&str, &str); 2] = [("tables.hsaco", "tables.lst"), ("tables.o", "tables.o.lst")];

fn data(name: &str) -> Vec<u8> {
    fs::read(fixture("tests/data").join(name)).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(data(name)).unwrap()
}

fn lift(elf: &[u8], listing: &str) -> Result<String, Error> {
    Object::parse(elf)?.into_assembly(listing)
}

fn check(assembly: &str) -> Check {
    let workload = "buffers.y = { type = 'u32', count = 4, expect = [6, 10, 14, 0] }\n\
                    [[launch]]\nkernel = 'tables'\ngrid = [64]\ngroup = [64]\nargs = ['y']";
    let instance = Folder::new().workload(workload).unwrap().instance(Input::Measured).unwrap();
    run(&Code::parse(assembly, None).unwrap(), &instance).unwrap()
}

#[test]
fn a_lifted_binary_runs_even_after_its_code_has_moved() {
    assert_eq!(check(&text("tables.s")), Check::Passed);
    for (object, listing) in FILES {
        let assembly = lift(&data(object), &text(listing)).unwrap();
        assert_eq!(check(&assembly), Check::Passed, "{assembly}");
        assert_eq!(
            check(&assembly.replace("\ts_endpgm", "\ts_nop 0\n\ts_endpgm")),
            Check::Passed,
            "{assembly}"
        );
        let kernels = |text: &str| Code::parse(text, None).unwrap().kernels().unwrap();
        assert_eq!(kernels(&assembly), kernels(&text("tables.s")));
    }
}

#[test]
fn a_listing_keeps_no_fixed_distance() {
    for (_, listing) in FILES {
        let printed = Code::parse(&text(listing), Some("gfx900".parse().unwrap())).unwrap().to_string();
        let lines = printed.lines().filter(|line| line.contains("s_add") || line.contains("s_cbranch"));
        let symbolic = lines.map(|line| line.contains(".L") || line.contains("@rel32@"));
        assert_eq!(symbolic.collect::<Vec<_>>(), [true; 7], "{printed}");
    }
}

#[test]
fn a_branch_out_of_a_pasted_listing_is_refused_on_its_line() {
    let pasted =
        "v_mov_b32_e32 v0, 0  // 000000001000: 7E000280\ns_cbranch_execz 9  // 000000001004: BF880009\n";
    let target = Some("gfx900".parse().unwrap());
    assert_eq!(Code::parse(pasted, target).unwrap_err().line(), Some(LineNumber(2)));
    Code::parse(&pasted.replace(" 9 ", " 0 "), target).unwrap();
}

#[test]
fn damage_anywhere_in_an_object_never_panics() {
    for (object, listing) in FILES {
        let (elf, listing) = (data(object), text(listing));
        for at in 0..elf.len() {
            assert!(lift(&elf[..at], &listing).is_err(), "{object} cut at {at}");
            let mut damaged = elf.clone();
            damaged[at] ^= 0xff;
            let _ = lift(&damaged, &listing);
        }
    }
}

#[test]
fn what_is_not_a_gpu_object_is_named() {
    let open = |bytes: &[u8]| Source::parse("k.co", bytes, &SourceOptions::default()).unwrap_err();
    let mut host = data("tables.o");
    host[18] = 62;
    assert_says(&open(&host), "not for an AMD GPU");
    assert_says(&open(b"s_endpgm"), "not an ELF object");
    assert_says(&open(&data("tables.o")[..200]), "damaged ELF");
    assert_says(&open(&[&b"__CLANG_OFFLOAD_BUNDLE__"[..], &[0xff; 8]].concat()), "bundle is damaged");
}
