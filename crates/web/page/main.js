// The study board. model/ holds the state, store/ keeps it, tasks/ asks the engine about it, and board/ and
// panels/ show it.

import "./ui/echo.js";
import "./ui/glyphs.js";
import "./panels/shell.js";
import "./panels/settings.js";
import "./panels/legend.js";
import "./panels/stepping.js";
import "./panels/moves.js";
import "./panels/tree.js";
import "./panels/search.js";
import "./panels/details.js";
import "./panels/play.js";
import "./panels/players.js";
import "./panels/new-game.js";
import "./panels/engine.js";
import "./panels/walk.js";
import "./panels/review.js";
import "./panels/quiz.js";
import "./panels/study.js";
import "./panels/solve.js";
import "./panels/challenge.js";
import "./files/games.js";
import "./files/recent.js";
import "./files/saving.js";
import { start } from "./files/arriving.js";

await start();
