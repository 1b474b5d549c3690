//! A code object and its listing as one file of assembly.

use std::fmt::{self, Write};

use super::elf::Contents;
use super::header::Header;
use super::listing::{self, Listed, Row};
use super::{damaged, metadata, symbolize};
use crate::{Error, Target};

/// The encodings of `s_nop 0` and `s_code_end`, and zero.
const PADDING: [u32; 3] = [0xbf80_0000, 0xbf9f_0000, 0];
/// Kernels start at multiples of this, and so does the body that follows a prologue for argument preload.
const KERNEL_ALIGNMENT: u64 = 256;

/// A GCN or RDNA binary: an `.hsaco`, `.co` or `.o` file.
pub struct Object<'a> {
    header: Header,
    contents: Contents<'a>,
}

impl<'a> Object<'a> {
    /// Reads everything but the instructions.
    pub fn parse(elf: &'a [u8]) -> Result<Object<'a>, Error> {
        let mut header = Header::parse(elf)?;
        let contents = Contents::read(elf, &header)?;
        let mut widths = contents.descriptors.values().map(|descriptor| descriptor.wave());
        if let Some(wave) = widths.next() {
            if widths.any(|other| other != wave) {
                return Err(Error::Invalid("the object mixes wave32 and wave64 kernels".into()));
            }
            header.target = header.target.with_wave(wave).map_err(damaged)?;
        }
        Ok(Object { header, contents })
    }

    /// The processor and width to disassemble for.
    pub fn target(&self) -> Target {
        self.header.target
    }

    /// Joins the object with the output of `llvm-objdump -d -z` for it. The result is ordinary assembly,
    /// with descriptors, metadata and data.
    pub fn into_assembly(mut self, listing: &str) -> Result<String, Error> {
        let bases = &self.contents.code_bases;
        let mut rows = listing::parse(listing, |ordinal| bases.get(ordinal).copied().unwrap_or(0));
        symbolize::rewrite(&mut rows, &mut self.contents.symbols).map_err(damaged)?;
        let metadata = metadata::block(&self.contents.metadata)?;
        let mut out = self.header.directives();
        self.write(&rows, &mut out).expect("writing to a string cannot fail");
        Ok(out + &metadata)
    }

    fn write(&self, rows: &[Row], out: &mut String) -> fmt::Result {
        let Contents { functions, descriptors, data, symbols, pointers, idents, .. } = &self.contents;
        writeln!(out, "\t.text")?;
        let insts: Vec<&Listed> = listing::insts(rows).collect();
        let mut bodies = insts.chunk_by(|_, next| !functions.contains_key(&next.address)).peekable();
        while let Some(body) = bodies.next() {
            let padding = self.write_function(body, out)?;
            // The hardware prefetches past the last instruction, into this.
            if let ([first, ..], None) = (padding, bodies.peek()) {
                writeln!(out, "\t.fill {}, 4, {:#x}", padding.len(), first.words[0])?;
            }
        }
        writeln!(out, "\t.section .rodata,\"a\",@progbits")?;
        descriptors.values().try_for_each(|descriptor| out.write_str(&descriptor.block(&self.header)))?;
        data.iter().try_for_each(|data| data.write(symbols, pointers, out))?;
        for ident in idents {
            let plain = ident.replace(|c: char| !(' '..='~').contains(&c) || "\"\\".contains(c), "?");
            writeln!(out, "\t.ident \"{plain}\"")?;
        }
        Ok(())
    }

    /// Writes the instructions from one function's start to the next, and gives back the padding after them.
    fn write_function<'b>(
        &self,
        body: &'b [&'b Listed],
        out: &mut String,
    ) -> Result<&'b [&'b Listed], fmt::Error> {
        let Contents { functions, descriptors, symbols, .. } = &self.contents;
        let start = body[0].address;
        let function = functions.get(&start).zip(symbols.names.get(&start));
        let end = start + function.map_or(0, |(function, _)| function.size);
        let is_padding = |inst: &Listed| {
            matches!(inst.words[..], [word] if PADDING.contains(&word))
                && symbols.label_at(inst.address).is_none()
        };
        let (body, padding) =
            body.split_at(body.iter().rposition(|i| i.address < end || !is_padding(i)).map_or(0, |i| i + 1));
        let descriptor = function.and_then(|(_, name)| descriptors.values().find(|d| d.kernel == *name));
        if let Some((function, name)) = function {
            if function.global {
                writeln!(out, "\t.protected {name}\n\t.globl {name}")?;
            }
            writeln!(
                out,
                "\t.p2align {}\n\t.type {name},@function",
                if descriptor.is_some() { 8 } else { 2 }
            )?;
        }
        let preloads = descriptor.is_some_and(|descriptor| descriptor.preloads());
        let (prologue, rest) =
            body.split_at(body.partition_point(|i| preloads && i.address < start + KERNEL_ALIGNMENT));
        if let Some(last) = prologue.iter().rposition(|inst| !is_padding(inst)) {
            self.write_insts(&prologue[..=last], out)?;
            writeln!(out, "\t.p2align 8")?;
        } else {
            self.write_insts(prologue, out)?;
        }
        self.write_insts(rest, out)?;
        if let Some((_, name)) = function.filter(|_| !body.is_empty()) {
            writeln!(out, ".Lfunc_end{start:x}:\n\t.size {name}, .Lfunc_end{start:x}-{name}")?;
        }
        Ok(padding)
    }

    fn write_insts(&self, insts: &[&Listed], out: &mut String) -> fmt::Result {
        let symbols = &self.contents.symbols;
        for inst in insts {
            for name in
                symbols.names.get(&inst.address).cloned().into_iter().chain(symbols.label_at(inst.address))
            {
                writeln!(out, "{name}:")?;
            }
            writeln!(out, "\t{}", inst.text)?;
        }
        Ok(())
    }
}
