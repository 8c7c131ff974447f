//! The answer to `ABOUT`.

/// What the package says of itself.
pub(super) fn about() -> String {
    let sites = [env!("CARGO_PKG_HOMEPAGE"), env!("CARGO_PKG_REPOSITORY")];
    describe(env!("CARGO_PKG_VERSION"), env!("CARGO_PKG_AUTHORS"), sites)
}

/// Cargo writes authors as `Name <address>:Name`, and a missing field as nothing.
fn describe(version: &str, authors: &str, sites: [&str; 2]) -> String {
    let names = authors.split(':').filter_map(|author| author.split('<').next());
    let author = names.map(str::trim).collect::<Vec<_>>().join(", ");
    let www = sites.into_iter().find(|site| !site.is_empty()).unwrap_or_default();
    let fields = [("name", "Pentad"), ("version", version), ("author", &author), ("www", www)];
    let given = fields.into_iter().filter(|(_, value)| !value.is_empty());
    let written = given.map(|(key, value)| format!("{key}=\"{}\"", value.replace('"', "'")));
    written.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn author_and_site_are_given_only_if_the_package_names_them() {
        assert_eq!(describe("1.2.3", "", ["", ""]), r#"name="Pentad", version="1.2.3""#);
        assert_eq!(
            describe("1", "A \"B\" <a@example.org>:C", ["", "https://example.org"]),
            r#"name="Pentad", version="1", author="A 'B', C", www="https://example.org""#
        );
    }
}
