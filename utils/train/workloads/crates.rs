// Reads a file with one crate, chosen by --cfg, and writes out what it found.
fn main() {
    let bytes = std::fs::read(std::env::args().nth(1).unwrap()).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    #[cfg(roxmltree)]
    {
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let tree = roxmltree::Document::parse_with_options(&text, options);
        let mut types: Vec<_> = tree.as_ref().unwrap().descendants().filter_map(|n| n.attribute("type")).collect();
        types.sort();
        println!("{}", types.join(" "));
    }
    #[cfg(json)]
    println!("{}", json::parse(&text).unwrap().pretty(2));
    #[cfg(yaml)]
    for document in yaml_rust::YamlLoader::load_from_str(&text).unwrap() {
        let mut out = String::new();
        yaml_rust::YamlEmitter::new(&mut out).dump(&document).unwrap();
    }
    #[cfg(jpeg)]
    jpeg::Decoder::new(&bytes[..]).decode().unwrap();
    #[cfg(tokens)]
    println!("{}", text.parse::<proc_macro2::TokenStream>().unwrap());
}
