//! Imports run one way: no file leads back to itself, and the page's layers import only downwards.
#![cfg(not(target_arch = "wasm32"))]
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{Item, UseTree};
use walkdir::WalkDir;

/// Each may import only from those after it. The small page starts at `figure`.
const LAYERS: [&str; 16] = [
    "bin",
    "shell",
    "author",
    "own",
    "teach",
    "practice",
    "workshop",
    "reference",
    "saved",
    "figure",
    "explore",
    "stage",
    "navigation",
    "request",
    "ui",
    "browser",
];

/// A file, by its module path. The crate's root has the empty one.
type Module = Vec<String>;
type Imports = BTreeMap<Module, BTreeSet<Module>>;

fn imports_in(folder: &str) -> Imports {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut paths_by_module: BTreeMap<Module, Vec<Module>> = BTreeMap::new();
    for file in WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(&root).unwrap().with_extension("");
        let parts = name.iter().map(|part| part.to_string_lossy().into_owned());
        let module: Module = parts.filter(|part| !matches!(part.as_str(), "mod" | "lib" | "main")).collect();
        let paths = paths_by_module.entry(module.clone()).or_default();
        for item in syn::parse_file(&fs::read_to_string(file.path()).unwrap()).unwrap().items {
            if let Item::Use(import) = item {
                collect_paths(&import.tree, module.clone(), paths);
            }
        }
    }
    let file_of = |path: &Module| {
        let mut starts = (0..=path.len()).rev().map(|length| path[..length].to_vec());
        starts.find(|start| paths_by_module.contains_key(start)).unwrap()
    };
    let files = |(module, paths): (&Module, &Vec<Module>)| {
        (module.clone(), paths.iter().map(file_of).filter(|file| file != module).collect())
    };
    paths_by_module.iter().map(files).collect()
}

/// Another crate's path ends up below the importing module, and so counts as that module itself.
fn collect_paths(tree: &UseTree, mut path: Module, paths: &mut Vec<Module>) {
    match tree {
        UseTree::Path(step) => {
            match step.ident.to_string().as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                name => path.push(name.into()),
            }
            collect_paths(&step.tree, path, paths);
        }
        UseTree::Group(group) => group.items.iter().for_each(|tree| collect_paths(tree, path.clone(), paths)),
        UseTree::Name(name) => paths.push([path, vec![name.ident.to_string()]].concat()),
        UseTree::Rename(name) => paths.push([path, vec![name.ident.to_string()]].concat()),
        UseTree::Glob(_) => paths.push(path),
    }
}

/// What is left once every file that starts or ends a chain of imports is taken away, again and again.
fn circles(mut imports: Imports) -> Vec<String> {
    loop {
        let before = imports.clone();
        let is_imported = |module: &Module| before.values().any(|imported| imported.contains(module));
        imports.retain(|module, imported| is_imported(module) && imported.iter().any(|file| before.contains_key(file)));
        if imports.len() == before.len() {
            return imports.keys().map(|module| module.join("::")).collect();
        }
    }
}

#[test]
fn a_circle_is_found() {
    let import = |from: &str, to: &str| (vec![from.to_owned()], BTreeSet::from([vec![to.to_owned()]]));
    assert_eq!(circles([import("top", "a"), import("a", "b"), import("b", "a")].into()), ["a", "b"]);
}

#[test]
fn no_file_is_in_a_circle() {
    for folder in [
        "src",
        "crates/engine/src",
        "crates/stage/src",
        "crates/store/src",
        "crates/teaching/src",
        "crates/workshop/src",
    ] {
        let imports = imports_in(folder);
        assert!(imports.values().map(BTreeSet::len).sum::<usize>() > imports.len(), "{folder}: too few imports read");
        assert_eq!(circles(imports), [""; 0], "{folder}");
    }
}

#[test]
fn the_pages_layers_import_only_downwards() {
    let layer = |module: &Module| module.first().map(|top| LAYERS.iter().position(|layer| layer == top).unwrap());
    for (module, imported) in imports_in("src") {
        for file in imported {
            assert!(layer(&module) <= layer(&file), "{} imports {}", module.join("::"), file.join("::"));
        }
    }
}
