use super::*;

const STUDY: &str = r"(;FF[4]GM[4]SZ[15]RU[renju]PB[Ада]DT[2026]AB[aa]DEAD[bb]PL[W]C[Start \] here.]
    (;W[hh]LB[ii:A]TR[jj]XY[a\:b:c];W[hi](;B[])(;AE[aa]AW[cc]PL[B];B[aa]))(;W[hg]5A[ab]))";

#[test]
fn a_tree_keeps_all_that_a_file_holds() {
    let tree = result(json!({"task": "read", "text": STUDY}))["tree"].take();
    assert_eq!(tree["nodes"][0]["comment"], "Start ] here.");
    assert_eq!(tree["nodes"][1]["labels"], json!([["i7", "A"]]));
    let direct = result(json!({"task": "convert", "text": STUDY, "to": "sgf"}));
    assert_eq!(result(json!({"task": "convert", "tree": tree, "to": "sgf"})), direct);
}

#[test]
fn a_library_travels_as_base64_and_losses_are_named() {
    let lib = result(json!({"task": "convert", "text": "h8i9\nh8h9", "to": "lib"}));
    let pos = result(json!({"task": "convert", "base64": lib["base64"], "to": "pos"}));
    assert_eq!((&pos["text"], &pos["lost"][0]), (&json!("h8i9\n"), &json!("variations")));
}

#[test]
fn text_is_not_decoded_again() {
    let read = result(json!({"task": "read", "text": "(;CA[GB2312]PB[黑方];B[hh])"}));
    assert_eq!(read["tree"]["details"]["black"], "黑方");
}

#[test]
fn a_file_of_many_games_is_listed_picked_from_and_merged() {
    let text = "h8h8\nh8i9\nh8h9j9\n";
    let first = result(json!({"task": "read", "text": text, "name": "games.txt"}));
    assert_eq!((&first["count"], &first["games"][1]["game"]), (&json!(2), &json!(3)));
    assert_eq!(first["warnings"], json!(["games.txt:1: move 2: h8 is already taken"]));
    let nodes = |request| result(request)["tree"]["nodes"].as_array().unwrap().len();
    assert_eq!(nodes(json!({"task": "read", "text": text, "game": 3})), 4);
    assert_eq!(nodes(json!({"task": "read", "text": text, "merge": true})), 5);
    assert_refused(json!({"task": "read", "text": text, "game": 1}), "text", "already taken");
    assert_refused(json!({"task": "read", "text": text, "game": 4}), "game", "only 2");
    assert_refused(json!({"task": "convert", "text": text, "to": "sgf"}), "text", "already taken");
    assert_refused(json!({"task": "read", "text": "Dear Ada"}), "text", "no game found");
    assert_refused(json!({"task": "read", "base64": "?"}), "base64", "");
    assert_refused(json!({"task": "convert", "text": "h8", "to": "doc"}), "to", "not a format");
}

#[test]
fn a_bad_node_is_named() {
    for (fields, field, words) in [
        (json!({"parent": 2}), "tree.nodes[2]", "before it"),
        (json!({"parent": null}), "tree.nodes[2]", "has a parent"),
        (json!({"move": "z9"}), "tree.nodes[2]", "off the"),
        (json!({"move": "9"}), "tree.nodes[2].move", "not a point"),
        (json!({"move": "h8"}), "tree.nodes", "already taken"),
        (json!({"labels": [["z9", "A"]]}), "tree.nodes[2]", "off the"),
        (json!({"stones": {"black": ["a1"]}}), "tree.nodes[2]", "not both"),
        (json!({"properties": [["XY", "];B[aa"]]}), "tree.nodes[2]", "not escaped"),
        (json!({"properties": [["XY", "\\"]]}), "tree.nodes[2]", "not escaped"),
        (json!({"properties": [["B", "aa"]]}), "tree.nodes[2]", "name of a property"),
        (json!({"coment": "Oh."}), "tree.nodes[2].coment", "unknown field"),
    ] {
        let mut tree = result(json!({"task": "read", "text": "h8i9"}))["tree"].take();
        tree["nodes"][2].as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        assert_refused(json!({"task": "convert", "tree": tree, "to": "sgf"}), field, words);
    }
}

#[test]
fn a_file_is_saved_in_the_encoding_that_it_came_in() {
    use base64::{Engine, prelude::BASE64_STANDARD};

    let text = b"\xe4\xe0"; // Two letters in windows-1251.
    let lib = [b"\xffRenLib\xff\x03\0", &[0xff; 10][..], b"\x78\x48", text, b"\0\0"].concat();
    let base64 = BASE64_STANDARD.encode(lib);
    let guessed = result(json!({"task": "read", "base64": base64}));
    assert_eq!(guessed["encoding_in_doubt"], true);
    assert!(guessed["warnings"][0].as_str().unwrap().contains("the encoding option chooses"));
    let named = result(json!({"task": "read", "base64": base64, "encoding": "cp1251"}));
    assert_eq!(named["tree"]["nodes"][1]["comment"], "да");
    assert_eq!((&named["encoding_in_doubt"], &named["warnings"]), (&json!(false), &json!([])));
    let saved = result(json!({"task": "convert", "tree": named["tree"], "to": "lib"}));
    assert_eq!(saved["base64"], base64);

    let sgf = BASE64_STANDARD.encode([b"(;CA[cp1251]C[", &text[..], b"])"].concat());
    let tree = result(json!({"task": "read", "base64": sgf}))["tree"].take();
    let saved = result(json!({"task": "convert", "tree": tree, "to": "sgf", "bytes": true}));
    let bytes = BASE64_STANDARD.decode(saved["base64"].as_str().unwrap()).unwrap();
    assert!(bytes.ends_with(b"C[\xe4\xe0])\n"));
    assert_refused(json!({"task": "read", "base64": sgf, "encoding": "x"}), "encoding", "not an");
}

fn packed(text: &str) -> Value {
    result(json!({"task": "read", "text": text, "packed": true}))["tree"].take()
}

#[test]
fn a_packed_tree_keeps_all_that_a_file_holds() {
    let direct = result(json!({"task": "convert", "text": STUDY, "to": "sgf"}));
    assert_eq!(result(json!({"task": "convert", "packed": packed(STUDY), "to": "sgf"})), direct);
    assert_eq!(packed("b1 pass a2")["moves"], json!([0, 7, 2, 57]));
    for (fields, field, words) in [
        (json!({"moves": [0, 9999]}), "packed.moves", "code of a move"),
        (json!({"moves": [0]}), "packed.moves", "code of a move"),
        (json!({"parents": [0, 2]}), "packed.nodes[1]", "has a parent"),
        (json!({"labels": [[1, "a1", "A"], [0, "a1", "B"]]}), "packed", "in the order"),
    ] {
        let mut tree = packed("h8");
        tree.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        assert_refused(json!({"task": "convert", "packed": tree, "to": "sgf"}), field, words);
    }
}

#[test]
fn an_edited_game_takes_its_place_in_the_collection() {
    let (text, edited) = ("h8i9\nh8h8\nh8h9\n", json!([[3, packed("h8h9j10")]]));
    let mut request = json!({"task": "convert", "text": text, "edited": edited, "to": "pos"});
    request["skip_bad"] = true.into();
    let saved = result(request.clone());
    assert_eq!(saved["text"], "h8i9\nh8h9j10\n");
    assert!(saved["warnings"][0].as_str().unwrap().contains("already taken"));
    let merged = result(json!({"task": "read", "text": text, "edited": edited, "merge": true}));
    assert_eq!(merged["tree"]["nodes"][4]["move"], "j10");
    request["edited"][0][0] = 4.into();
    assert_eq!(result(request)["text"], "h8i9\nh8h9\nh8h9j10\n");
}

#[test]
fn a_file_is_merged_into_a_tree_with_its_mirror_images_joined() {
    let request = json!({"task": "read", "text": "h8g7f6", "merge": true, "into": packed("h8i9")});
    let nodes = result(request)["tree"]["nodes"].take();
    assert_eq!((&nodes[3]["parent"], &nodes[3]["move"]), (&json!(2), &json!("j10")));
}

#[test]
fn merging_leaves_the_trees_own_mirror_images_apart() {
    let into = packed("(;GM[4]SZ[15];B[hh](;W[hg])(;W[hi]))");
    let merged = result(json!({"task": "read", "text": "h8a1", "merge": true, "into": into}));
    let nodes = merged["tree"]["nodes"].as_array().unwrap();
    let moves = Vec::from_iter(nodes.iter().filter_map(|node| node["move"].as_str()));
    assert_eq!(moves, ["h8", "h9", "h7", "a1"]);
}

#[test]
fn a_file_is_saved_in_a_chosen_encoding() {
    use base64::{Engine, prelude::BASE64_STANDARD};

    for to in ["sgf", "lib"] {
        let text = "(;GM[4]SZ[15];B[hh]C[да])";
        let saved =
            result(json!({"task": "convert", "text": text, "to": to, "to_encoding": "cp1251"}));
        let bytes = BASE64_STANDARD.decode(saved["base64"].as_str().unwrap()).unwrap();
        assert!(bytes.windows(2).any(|pair| pair == b"\xe4\xe0"), "{to}");
    }
}
