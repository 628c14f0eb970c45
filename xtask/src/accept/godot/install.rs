//! Gets Godot 4 without touching the system.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// The words that start Godot: the one on the `PATH`, or else Debian's, unpacked in `tools`.
pub fn command(sh: &Shell, tools: &Path) -> Result<Vec<OsString>> {
    if cmd!(sh, "godot --headless --version").read().is_ok_and(|version| version.starts_with("4."))
    {
        return Ok(vec!["godot".into()]);
    }
    let root = tools.join("godot");
    if !root.exists() {
        unpack(sh, &root).context("put Godot 4.3 or later on the PATH as `godot`")?;
    }
    // It is built against a newer C library than the system's, so it runs on its own.
    let libraries = root.join(format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH));
    let is_loader = |path: &&std::path::PathBuf| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("ld-linux"))
    };
    let loader = sh.read_dir(&libraries)?.iter().find(is_loader).context("no loader")?.into();
    let search = std::env::join_paths([libraries.join("pulseaudio"), libraries])?;
    Ok(vec![loader, "--library-path".into(), search, root.join("usr/bin/godot").into()])
}

/// Only Debian's unstable suite has Godot 4. It comes from the mirror that the system uses.
fn unpack(sh: &Shell, root: &Path) -> Result<()> {
    let work = tempfile::tempdir_in(root.parent().context("the tools have a folder")?)?;
    let _work = sh.push_dir(work.path());
    let format = "$(REPO_URI)";
    let mirrors = cmd!(sh, "apt-get indextargets --no-release-info --format {format}").read()?;
    let mirror = mirrors
        .lines()
        .find(|uri| uri.ends_with("/debian/"))
        .context("apt has no Debian mirror")?;
    sh.write_file(
        "sources.list",
        format!(
            "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] {mirror} sid main\n"
        ),
    )?;
    sh.write_file("status", "")?;
    for folder in ["parts", "lists/partial", "cache/archives/partial"] {
        sh.create_dir(folder)?;
    }
    let places = [
        ("Etc::SourceList", "sources.list"),
        ("Etc::SourceParts", "parts"),
        ("State::Lists", "lists"),
        ("State::Status", "status"),
        ("Cache", "cache"),
    ];
    let places =
        &places.map(|(key, name)| format!("-oDir::{key}={}", work.path().join(name).display()));
    cmd!(sh, "apt-get -qq {places...} -oAcquire::Languages=none update").quiet().run()?;
    cmd!(sh, "apt-get -qq {places...} install --download-only --no-install-recommends godot")
        .quiet()
        .run()?;
    for package in sh.read_dir("cache/archives")? {
        if package.extension().is_some_and(|kind| kind == "deb") {
            cmd!(sh, "dpkg -x {package} root").quiet().run()?;
        }
    }
    Ok(std::fs::rename(work.path().join("root"), root)?)
}
