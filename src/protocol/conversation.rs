//! Carries out commands, one at a time.

use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use pentad_records::picture::Diagram;

use super::{
    about::about,
    command::{Command, Field, Pairs},
    database::Request,
    draws::Draws,
    inbox::Inbox,
    info::{Info, MAX_TABLE_BITS, saturated},
    output::Output,
    panel::Panel,
    setup,
    timekeeper::Timekeeper,
};
use crate::{
    engine::{Engine, Query, Settings},
    game::{Point, Position, Rule, Size},
};

/// The most refused `INFO` lines that are reported before a move.
const MAX_COMPLAINTS: usize = 16;

/// All that a brain knows between two commands.
pub(super) struct Conversation<'a, W> {
    pub inbox: &'a Inbox,
    pub output: Output<W>,
    pub engine: Engine,
    pub panel: Panel,
    rule: Rule,
    /// Nothing, before the first `START`.
    pub position: Option<Position>,
    pub time: Timekeeper,
    pub draws: Draws,
    /// The most for the tables, if someone has chosen it.
    table_bytes: Option<usize>,
    /// The most for the whole process, books and strategies included.
    max_memory: Option<usize>,
    /// The last such limit that was said to be too low.
    told_memory: Option<usize>,
    /// The limits of depth and nodes, and the barred points.
    pub query: Query,
    /// Whether Yixin-Board is talking, which starts a new board for every position.
    pub yixin: bool,
    pub detail: u8,
    pub ponders: bool,
    /// The position to think about while no command waits.
    pub to_ponder: Option<Position>,
    pub complaints: Vec<String>,
}

impl<'a, W: Write> Conversation<'a, W> {
    pub fn new(settings: Settings, rule: Rule, inbox: &'a Inbox, output: Output<W>) -> Self {
        Self {
            inbox,
            output,
            table_bytes: Some(settings.table_bytes)
                .filter(|&bytes| bytes != Settings::default().table_bytes),
            max_memory: settings.max_memory,
            told_memory: None,
            engine: Engine::new(settings),
            panel: Panel::default(),
            draws: Draws::default(),
            rule,
            position: None,
            time: Timekeeper::default(),
            query: Query::default(),
            yixin: false,
            detail: 0,
            ponders: false,
            to_ponder: None,
            complaints: Vec::new(),
        }
    }

    #[cfg(feature = "programs")]
    pub fn with_knowledge(self, knowledge: pentad_app::Knowledge) -> Self {
        knowledge.expect(self.rule);
        Self { panel: Panel::new(knowledge), ..self }
    }

    pub fn run(mut self) -> io::Result<()> {
        while !self.output.has_failed() {
            if self.inbox.is_empty() {
                self.panel.flush();
            }
            self.ponder();
            let (command, has_ended) = (self.inbox.pop(), self.inbox.has_ended());
            if has_ended {
                self.output.mute(); // The edits that came before END are still made.
            }
            match command {
                Command::End => break,
                Command::Search(_) if has_ended => {}
                command => {
                    if let Err(cause) = self.obey(command) {
                        self.output.line(format_args!("ERROR {cause:#}"));
                    }
                }
            }
        }
        self.engine.clear(); // Saving needs memory too.
        self.panel.close(&mut self.output);
        self.output.finish()
    }

    /// A command that fails changes nothing.
    fn obey(&mut self, command: Command) -> Result<()> {
        if matches!(command, Command::Arrange(_) | Command::Search(_)) {
            self.panel.follow_board();
        }
        match command {
            // Yixin-Board's points are row, column: so its rows are our columns.
            Command::StartSides(size) if self.yixin => {
                self.start(Size::new(size.height(), size.width())?);
            }
            Command::Start(size) | Command::StartSides(size) => self.start(size),
            Command::Restart => self.start(self.position()?.size()),
            Command::Takeback(point) => {
                self.position = Some(setup::without(self.position()?, point)?);
                self.output.line("OK");
            }
            Command::Play(point) => {
                self.position = Some(setup::after(self.position()?, point)?);
                self.output.line(Pairs(&[point]));
            }
            Command::Arrange(stones) => self.position = Some(self.arrange(&stones)?),
            Command::Search(search) => {
                self.leave_room_for_files();
                self.tell_of_scant_memory();
                self.think(search)?;
            }
            Command::Info(info) => self.apply(info),
            Command::Stop | Command::End => {} // The inbox has acted on these.
            Command::About => self.output.line(about()),
            Command::Help => self.output.message(include_str!("help.txt")),
            Command::Show => self.show()?,
            Command::ShowInfo => self.greet_yixin(),
            Command::ShowForbidden => self.show_forbidden()?,
            Command::Block(points) => self.block(points),
            Command::Unblock(points) => self.query.excluded.retain(|p| !points.contains(p)),
            Command::UnblockAll => self.query.excluded.clear(),
            Command::ClearTable => self.engine.clear(),
            Command::Database(request) => {
                let empty = || Position::new(self.rule, Size::default());
                let board = self.position.clone().unwrap_or_else(empty);
                if self.max_memory.is_some() && matches!(request, Request::File(..) | Request::Save)
                {
                    self.engine.clear(); // Reading or merging a file needs the tables' memory.
                }
                self.panel.answer(&request, &board, &mut self.output);
            }
            Command::Ignored(name) => {
                self.output.message(format_args!("ignored {name}, which Pentad lacks"));
            }
            Command::Malformed(cause) => bail!(cause),
            Command::Unknown(name) => {
                self.output.line(format_args!("UNKNOWN {name} is no command; HELP lists them"));
            }
        }
        Ok(())
    }

    pub fn position(&self) -> Result<&Position> {
        self.position.as_ref().context("there is no board yet: send START 15 first")
    }

    /// Whether searches have a limit other than time.
    pub fn is_bounded(&self) -> bool {
        self.query.depth.is_some() || self.query.nodes.is_some()
    }

    fn start(&mut self, size: Size) {
        self.position = Some(Position::new(self.rule, size));
        self.panel.follow_board();
        if !self.yixin {
            self.time.new_game();
            self.engine.clear(); // A game must not depend on the games before it.
        }
        self.output.line("OK");
    }

    pub fn arrange(&mut self, stones: &[(Point, Field)]) -> Result<Position> {
        let earlier = self.position()?;
        let position = setup::arrange(self.rule, earlier.size(), stones)?;
        // A new game may come without a START, and under fixed limits it must still repeat.
        if self.is_bounded() && !self.yixin && !setup::continues(&position, earlier) {
            self.engine.clear();
        }
        Ok(position)
    }

    fn apply(&mut self, info: Info) {
        self.draws.hear(&info);
        let settings = self.engine.settings_mut();
        match info {
            Info::Time(time) => self.time.set(time),
            Info::MaxMemory(bytes) => {
                self.max_memory = bytes;
                self.size_tables();
            }
            Info::MaxDepth(depth) => self.query.depth = depth,
            Info::MaxNodes(nodes) => self.query.nodes = nodes,
            Info::TableBytes(bytes) => {
                self.table_bytes = bytes;
                self.size_tables();
            }
            Info::MaxMoves(_) | Info::GameType(_) => {}
            Info::UseDatabase(_) | Info::ReadOnlyDatabase(_) => {} // These come as requests.
            Info::RuleBits(2) if self.yixin => self.set_rule(Rule::Renju),
            Info::RuleBits(bits) => self.set_rule(Rule::from_number(bits)),
            Info::Rule(rule) => self.set_rule(rule),
            Info::Threads(threads) => settings.threads = threads,
            Info::Pondering(ponders) => self.ponders = ponders,
            Info::Strength(strength) => settings.strength = strength,
            Info::Seed(seed) => settings.seed = seed,
            Info::Detail(detail) => self.detail = detail,
            Info::Bad(cause) => {
                if self.complaints.len() < MAX_COMPLAINTS && !self.complaints.contains(&cause) {
                    self.complaints.push(cause);
                }
            }
        }
    }

    /// Memory that a manager grants is there to be used. The engine takes what a search can fill.
    fn size_tables(&mut self) {
        let granted = self.max_memory.map(|bytes| bytes.min(saturated(1024 << MAX_TABLE_BITS)));
        self.engine.settings_mut().table_bytes =
            self.table_bytes.or(granted).unwrap_or(Settings::default().table_bytes);
        self.leave_room_for_files();
    }

    fn leave_room_for_files(&mut self) {
        let room = self.max_memory.map(|bytes| bytes.saturating_sub(self.panel.bytes()));
        self.engine.settings_mut().max_memory = room;
    }

    fn tell_of_scant_memory(&mut self) {
        /// The program itself, and the least of tables.
        const OWN_BYTES: usize = 16 << 20;
        let needed = self.panel.bytes() + OWN_BYTES;
        if self.panel.bytes() > 0
            && self.max_memory.is_some_and(|granted| granted < needed)
            && std::mem::replace(&mut self.told_memory, self.max_memory) != self.max_memory
        {
            let megabytes = needed.div_ceil(1_000_000);
            self.output.message(format_args!(
                "max_memory may be exceeded: with its files the brain needs about {megabytes} MB"
            ));
        }
    }

    fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
        self.position = self.position.as_ref().map(|position| setup::under(position, rule));
    }

    fn block(&mut self, points: Vec<Point>) {
        let barred = &mut self.query.excluded;
        barred.extend(points);
        barred.sort_unstable();
        barred.dedup();
    }

    fn greet_yixin(&mut self) {
        self.yixin = true;
        self.time.expect_yixin();
        self.output.message(format_args!("INFO MAX_THREAD_NUM {}", Settings::MAX_THREADS));
        self.output.message(format_args!("INFO MAX_HASH_SIZE {MAX_TABLE_BITS}"));
    }

    fn show(&mut self) -> Result<()> {
        let position = self.position()?;
        let (rule, size, colour) = (position.rule(), position.size(), position.to_move());
        let diagram = Diagram::new(position).text();
        self.output.message(format_args!("{diagram}{rule} on {size}, {colour} to move"));
        Ok(())
    }

    fn show_forbidden(&mut self) -> Result<()> {
        let position = self.position()?;
        let forbidden = position.free_points().filter(|&point| position.is_forbidden(point));
        let digits: String = forbidden.map(|p| format!("{:02}{:02}", p.x(), p.y())).collect();
        self.output.line(format_args!("FORBID {digits}."));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{super::transcript::Transcript, *};

    #[test]
    fn the_tables_may_take_the_memory_that_is_granted_unless_their_size_is_given() {
        let usual = Settings::default().table_bytes;
        for (initial, settings, table_bytes) in [
            (usual, "max_memory 1000000000", 1_000_000_000),
            (usual, "max_memory 1000000000|max_memory 0", usual),
            (usual, "hash_size 4|max_memory 1000000000", 4096),
            (usual, "max_memory 1000000000|hash_size 4|hash_size 0", 1_000_000_000),
            (4096, "max_memory 1000000000", 4096),
        ] {
            let (inbox, mut given) = (Inbox::default(), Settings::default());
            given.table_bytes = initial;
            let output = Output::new(io::sink(), Transcript::default());
            let mut conversation = Conversation::new(given, Rule::default(), &inbox, output);
            settings.split('|').for_each(|text| conversation.apply(Info::parse(text).unwrap()));
            assert_eq!(conversation.engine.settings().table_bytes, table_bytes, "{settings}");
        }
    }

    #[test]
    #[cfg(feature = "programs")]
    fn a_strategy_takes_its_memory_from_the_engine() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/strategies/renju-15.strategy");
        let strategy = pentad_strategy::Strategy::in_file(file.as_ref()).unwrap().unwrap();
        let (inbox, least) = (Inbox::default(), 100 * strategy.stored_moves());
        let mut knowledge = pentad_app::Knowledge::default();
        knowledge.add(file.as_ref(), false).unwrap();
        let output = Output::new(io::sink(), Transcript::default());
        let mut conversation = Conversation::new(Settings::default(), Rule::Renju, &inbox, output)
            .with_knowledge(knowledge);
        conversation.apply(Info::MaxMemory(Some(80 << 20)));
        let taken = (80 << 20) - conversation.engine.settings().max_memory.unwrap();
        assert!((least..4 * least).contains(&taken), "{taken} {least}");
    }
}
