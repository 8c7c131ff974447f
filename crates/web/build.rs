//! Lists the files under `page/`, for the server to embed.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=page");
    let mut entries = Vec::new();
    list(Path::new("page"), "", &mut entries)?;
    entries.sort();
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("page.rs"), format!("&[{}]", entries.concat()))
}

fn list(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{name}/"), entries)?;
        } else if !name.ends_with(".d.ts") {
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/page/", {name:?})"#);
            entries.push(format!("({name:?}, include_bytes!({path})),\n"));
        }
    }
    Ok(())
}
