//! Writes the JavaScript that loads a module. One lock file keeps its version the same as the module's.

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else { anyhow::bail!("usage: bind MODULE FOLDER") };
    wasm_bindgen_cli_support::Bindgen::new().input_path(module).nodejs(true)?.generate(folder)
}
