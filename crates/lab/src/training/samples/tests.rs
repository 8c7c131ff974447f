use std::{
    fs,
    io::{Seek, SeekFrom},
};

use pentad_core::game::{Colour, Outcome, Rule};

use super::{
    file::{HEADER_BYTES, MAX_FILE_BYTES, framed, header, scan},
    *,
};

fn game(id: u64) -> SampleGame {
    let choice = PolicyTarget::new("s1".parse().unwrap(), 0.7);
    let step = |point: &str, score: Option<i16>| {
        let choices = score.map(|_| choice).into_iter().collect();
        SampleMove { point: point.parse().unwrap(), score, choices }
    };
    let moves = vec![step("s15", None), step("a1", Some(-29_990)), step("h8", Some(0))];
    let detours = [(1, "h8"), (2, "b2")]
        .map(|(after, point)| Detour { after, moves: vec![step(point, Some(7))] })
        .into();
    let outcome = [None, Some(Outcome::Draw), Some(Outcome::Win(Colour::White))][id as usize % 3];
    SampleGame {
        id,
        rule: Rule::CaroExact,
        size: "19x15".parse().unwrap(),
        moves,
        detours,
        outcome,
    }
}

fn file_of(ids: &[u64]) -> Vec<u8> {
    header().into_iter().chain(ids.iter().flat_map(|&id| framed(&game(id)).unwrap())).collect()
}

#[test]
fn a_file_cut_anywhere_keeps_its_whole_games_and_takes_more() {
    let folder = tempfile::tempdir().unwrap();
    let (path, bytes) = (folder.path().join("cut.samples"), file_of(&[1, 2]));
    for cut in 0..=bytes.len() {
        fs::write(&path, &bytes[..cut]).unwrap();
        SampleWriter::open(&path).unwrap().0.append(&game(3)).unwrap();
        let whole = [1, 2].into_iter().filter(|&id| cut >= file_of(&[1, 2][..id as usize]).len());
        let expected: Vec<_> = whole.chain([3]).map(game).collect();
        assert_eq!(Shelf::of(&[folder.path().to_owned()]).unwrap().read_all().unwrap(), expected);
    }
}

#[test]
fn any_changed_bit_is_noticed() {
    let bytes = file_of(&[1, 2]);
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(scan(&damaged[..], |_, _, _| {}).is_err(), "bit {bit}");
    }
}

#[test]
fn zeros_at_the_end_are_dropped_and_zeros_between_games_are_damage() {
    let (sound, mut games) = (file_of(&[1]), Vec::new());
    let padded = [&sound[..], &[0; 99]].concat();
    assert_eq!(scan(&padded[..], |game, _, _| games.push(game)).unwrap(), sound.len() as u64);
    assert_eq!(games, [game(1)]);
    assert!(scan(&[&padded[..], &sound[HEADER_BYTES..]].concat()[..], |_, _, _| {}).is_err());
}

#[test]
fn a_game_in_two_files_counts_once_and_a_changed_file_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.samples", "b.samples"].map(|name| folder.path().join(name));
    fs::write(&paths[0], file_of(&[5, 1])).unwrap();
    fs::write(&paths[1], file_of(&[2, 5])).unwrap();
    let shelf = Shelf::of(&paths).unwrap();
    assert_eq!(shelf.read_all().unwrap(), [1, 2, 5].map(game));
    fs::write(&paths[1], file_of(&[8, 5])).unwrap();
    assert!(format!("{:#}", shelf.read_all().unwrap_err()).contains("has changed"));
}

#[test]
fn a_full_file_takes_no_more() {
    let folder = tempfile::tempdir().unwrap();
    let (mut writer, _) = SampleWriter::open(&folder.path().join("full.samples")).unwrap();
    writer.0.seek(SeekFrom::Start(MAX_FILE_BYTES - 1)).unwrap();
    assert!(writer.append(&game(1)).unwrap_err().to_string().contains("4 GB"));
}
