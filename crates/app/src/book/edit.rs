//! What people say of a position, and what becomes of it.

use anyhow::Result;
use pentad_book::{Checked, Claim, Standing};
use pentad_core::game::{Point, Position, Setup, format_moves};

use super::BookFile;

impl BookFile<'_> {
    /// Sets the parts that are given, and notes a result that the book knows to be false.
    pub fn edit(
        &self,
        position: &Position,
        comment: Option<&str>,
        labels: &[(Point, String)],
        claim: Option<Claim>,
    ) -> Result<()> {
        self.check_holds(position)?;
        let book = self.book;
        let verdict = book.write(|| {
            book.add_line(position)?;
            comment.iter().try_for_each(|comment| book.set_comment(position, comment))?;
            labels.iter().try_for_each(|(at, text)| book.set_label(position, *at, text))?;
            claim.iter().try_for_each(|&claim| book.set_claim(position, claim))?;
            Ok(book.entry(position)?.and_then(|entry| entry.verdict))
        })?;
        if let Some((verdict, claimed)) = verdict.zip(claim.and_then(Claim::verdict))
            && (verdict.wins(), verdict.loses()) != (claimed.wins(), claimed.loses())
        {
            let ground = match verdict.standing {
                Standing::Proved if verdict.plies().is_none_or(|plies| plies > 1) => "a proof",
                Standing::Proved => "the board",
                _ if verdict.wins() => "a winning move",
                _ => "a search",
            };
            self.notes.say(format_args!(
                "{ground} overrules this result: {} scores {verdict}",
                position.to_move()
            ));
        }
        Ok(())
    }

    /// A refuted result, with its position as the other commands take it.
    pub fn refutation(&self, Checked { position, believed, verdict }: &Checked) -> Result<String> {
        let Setup { rule, size, black, white, to_move, .. } = position.into();
        let stones = match position.moves() {
            moves @ [_, ..] if position.is_plain_game() => format_moves(moves),
            _ => {
                let [black, white] = [black, white].map(|points| format_moves(&points));
                format!("--black={black} --white={white} --to-move {to_move}")
            }
        };
        let line = format_moves(&self.book.best_line(position)?);
        let by = if line.is_empty() { line } else { format!(" by {line}") };
        let claim = format!("{to_move} was believed to score {believed}, and scores {verdict}{by}");
        Ok(format!("refuted: {stones} --rule {rule} --size {size}: {claim}"))
    }
}
