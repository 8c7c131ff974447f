//! A console that takes over a terminal: one board, a cursor, the mouse and a live countdown.

use std::{
    collections::VecDeque,
    io::{self, Write},
    time::{Duration, Instant},
};

use anyhow::Result;
use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyEventKind,
    KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor::MoveTo, execute, queue, style::Print};
use pentad::game::{Move, Point, Size, parse_moves};

use pentad_app::play::dialogue::{Console, GameView, MAX_LINE, Typed, time_left};

const TICK: Duration = Duration::from_millis(50);
/// The lines above the board's top row: the title and the letters.
const TOP_MARGIN: usize = 2;
/// The columns left of column `a`: a row number.
const LEFT_MARGIN: usize = 2;

#[derive(Default)]
pub struct Screen {
    typed: String,
    cursor: Option<Point>,
    /// Keys that were pressed while the engine thought.
    early: VecDeque<KeyEvent>,
    /// The lines on the screen, which are not drawn again.
    shown: Vec<String>,
    /// The top lines that a low window has no room for.
    hidden: usize,
}

impl Screen {
    pub fn open() -> Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self::default();
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(screen)
    }

    fn draw(&mut self, view: &GameView, prompt: &str) -> Result<()> {
        let size = terminal::size().ok().filter(|&(width, height)| width > 1 && height > 0);
        let (width, height) =
            size.map_or((80, 24), |(width, height)| (width.into(), height.into()));
        let mut lines = vec![view.title.chars().take(width - 1).collect()];
        lines.extend(view.board(self.cursor).lines().map(String::from));
        let notes = view.notes.iter().flat_map(|note| note.lines());
        lines.extend(notes.chain([prompt]).flat_map(|line| wrap(line, width - 1)));
        self.hidden = lines.len().saturating_sub(height);
        if lines != self.shown {
            let mut frame = Vec::new();
            for (row, line) in (0..).zip(&lines[self.hidden..]) {
                queue!(frame, MoveTo(0, row), Print(line), Clear(ClearType::UntilNewLine))?;
            }
            queue!(frame, Clear(ClearType::FromCursorDown))?;
            io::stdout().write_all(&frame)?;
            io::stdout().flush()?;
            self.shown = lines;
        }
        Ok(())
    }

    fn next_event(&mut self, patience: Duration) -> Result<Option<Event>> {
        match event::poll(patience)?.then(event::read).transpose()? {
            Some(Event::Key(key)) if key.kind == KeyEventKind::Release => Ok(None),
            Some(Event::Resize(..)) => {
                self.shown.clear();
                Ok(None)
            }
            event => Ok(event),
        }
    }

    fn on_key(&mut self, key: KeyEvent, view: &GameView) -> Option<Typed> {
        // Control and Alt together are AltGr on Windows, which types ordinary characters.
        let control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            _ if is_exit(key) => return Some(Typed::Closed),
            KeyCode::Char('j') if control => return self.enter(),
            KeyCode::Char('h') if control => _ = self.typed.pop(),
            KeyCode::Char('u') if control => self.typed.clear(),
            KeyCode::Char(_) if control => {}
            KeyCode::Char(' ') if self.typed.is_empty() || self.typed.ends_with(' ') => {
                self.cursor.into_iter().for_each(|point| self.pick(point));
            }
            KeyCode::Char(c) if !c.is_control() && self.typed.len() < MAX_LINE => {
                self.typed.push(c)
            }
            KeyCode::Backspace => _ = self.typed.pop(),
            KeyCode::Esc => (self.typed, self.cursor) = (String::new(), None),
            KeyCode::Enter => return self.enter(),
            KeyCode::Left => self.move_cursor(view, -1, 0),
            KeyCode::Right => self.move_cursor(view, 1, 0),
            KeyCode::Up => self.move_cursor(view, 0, 1),
            KeyCode::Down => self.move_cursor(view, 0, -1),
            _ => {}
        }
        None
    }

    /// Sends the typed line, or else the point under the cursor.
    fn enter(&mut self) -> Option<Typed> {
        let typed = std::mem::take(&mut self.typed);
        if typed.trim().is_empty() {
            return self.cursor.take().map(|point| Typed::Line(point.to_string()));
        }
        self.cursor = None;
        Some(Typed::Line(typed))
    }

    /// Adds a point to the line, for a step that takes several.
    fn pick(&mut self, point: Point) {
        if parse_moves(&self.typed).is_ok_and(|points| !points.contains(&point)) {
            self.typed += &format!("{point} ");
        }
    }

    /// The cursor sets out from the last move.
    fn move_cursor(&mut self, view: &GameView, right: i8, up: i8) {
        let (size, last) = (view.position.size(), view.position.last_move().and_then(Move::point));
        let from = self.cursor.or(last).unwrap_or(size.centre());
        let to = Point::new(from.x().wrapping_add_signed(right), from.y().wrapping_add_signed(up));
        self.cursor = to.filter(|&to| size.contains(to)).or(Some(from));
    }

    fn on_mouse(&mut self, mouse: MouseEvent, view: &GameView) -> Option<Typed> {
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
        let point = self.point_at(mouse, view.position.size()).filter(|_| is_click)?;
        if view.takes_several_points {
            self.pick(point);
            return None;
        }
        self.typed = point.to_string();
        self.enter()
    }

    fn point_at(&self, mouse: MouseEvent, size: Size) -> Option<Point> {
        let x = usize::from(mouse.column).checked_sub(LEFT_MARGIN)? / 2;
        let down = (usize::from(mouse.row) + self.hidden).checked_sub(TOP_MARGIN)?;
        let y = usize::from(size.height() - 1).checked_sub(down)?;
        Point::new(x.try_into().ok()?, y.try_into().ok()?).filter(|&point| size.contains(point))
    }
}

impl Console for Screen {
    fn has_colour(&self) -> bool {
        crate::terminal::wants_colour()
    }

    fn ask(&mut self, view: &GameView, deadline: Option<Instant>) -> Result<Typed> {
        while deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let clock = deadline.map(|deadline| time_left(deadline) + " ").unwrap_or_default();
            self.draw(view, &format!("{clock}> {}", self.typed))?;
            let event = match self.early.pop_front() {
                Some(key) => Some(Event::Key(key)),
                None => self.next_event(TICK)?,
            };
            let input = match event {
                Some(Event::Key(key)) => self.on_key(key, view),
                Some(Event::Mouse(mouse)) => self.on_mouse(mouse, view),
                _ => None,
            };
            if let Some(input) = input {
                return Ok(input);
            }
        }
        self.typed.clear();
        Ok(Typed::Timeout)
    }

    fn wait(&mut self, view: &GameView, is_done: &dyn Fn() -> bool) -> Result<bool> {
        while !is_done() {
            self.draw(view, "Pentad is thinking... ")?;
            match self.next_event(TICK)? {
                Some(Event::Key(key)) if is_exit(key) => return Ok(false),
                Some(Event::Key(key)) => self.early.push_back(key),
                _ => {}
            }
        }
        Ok(true)
    }

    fn close(self: Box<Self>, view: &GameView) -> Result<()> {
        drop(self);
        let (title, board, notes) = (&view.title, view.board(None), view.notes.join("\n"));
        Ok(writeln!(io::stdout(), "{title}\n{board}{notes}")?)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// Errors are ignored: a terminal that refuses this is gone.
pub fn restore_terminal() {
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen);
    let _ = terminal::disable_raw_mode();
}

fn is_exit(key: KeyEvent) -> bool {
    key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd'))
}

/// Breaks a line into pieces of at most `width` characters, at spaces where it can.
fn wrap(mut line: &str, width: usize) -> Vec<String> {
    let mut pieces = Vec::new();
    while let Some((limit, _)) = line.char_indices().nth(width) {
        let (piece, rest) =
            line.split_at(line[..limit].rfind(' ').map_or(limit, |space| space + 1));
        pieces.push(piece.to_owned());
        line = rest;
    }
    pieces.push(line.to_owned());
    pieces
}
