"""The Rust library and the CUDA kernels, and the records that they share."""

import ctypes
import os
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor

IS_CUDA = torch.cuda.is_available()
DEVICE = torch.device("cuda" if IS_CUDA else "cpu")
FOLDER = Path(os.environ["PENTAD_LIBRARIES"])
BUILT_IN = Path(os.environ.get("PENTAD_START") or Path(__file__).parents[2] / "core/src/eval/built_in.pnn")

VIEWS, WINDOW_ROWS, FEATURE_ROWS, HEAD_ROWS = 6, 7381, 7637, 526
# A record is 416 numbers of 16 bits. These are the places of its fields.
SIDE, VIEW, HEAD, STONES, PLIES_LEFT, WIN, DRAW, FLAGS, SPARE, CELLS, RECORD = 0, 1, 3, 4, 5, 8, 9, 10, 11, 16, 416
CERTAIN = 32767
JOB = ("records shifts table centre inputs summits direction errors to_direction losses to_inputs to_table "
       "to_centre shapes planes parts_of_rows parts floats").split()

rust = ctypes.CDLL(str(FOLDER / "libpentad_teacher.so"))
kernels = ctypes.CDLL(str(FOLDER / ("kernels.so" if IS_CUDA else "kernels_cpu.so")))
torch.backends.cudnn.benchmark = True
torch.set_float32_matmul_precision("high")


def call(name: str, *arguments: Tensor | int | Path) -> int:
    """Calls a function of the Rust library."""
    function = getattr(rust, name)
    function.restype = ctypes.c_size_t
    return int(function(*(
        bytes(one) if isinstance(one, Path) else ctypes.c_size_t(one.data_ptr() if isinstance(one, Tensor) else one)
        for one in arguments
    )))


def launch(name: str, blocks: int, **tensors: Tensor) -> None:
    """Runs a kernel on PyTorch's stream."""
    assert all(name in JOB and tensor.is_contiguous() for name, tensor in tensors.items())
    job = (ctypes.c_size_t * len(JOB))(*(tensors[name].data_ptr() if name in tensors else 0 for name in JOB))
    stream = torch.cuda.current_stream().cuda_stream if IS_CUDA else 0
    if error := getattr(kernels, name)(job, blocks, ctypes.c_void_p(stream)):
        raise RuntimeError(f"the kernel {name} failed with CUDA error {error}")


def graphed(work: Callable[[], None]) -> Callable[[], None]:
    """The same work as one CUDA graph, which spares the cost of its launches. Recording does it twice."""
    if not IS_CUDA or os.environ.get("GRAPHS") == "0":
        return work
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        work()
        work()
    torch.cuda.current_stream().wait_stream(stream)
    with torch.cuda.graph(graph):
        work()
    return graph.replay


def zeros(*shape: int, dtype: torch.dtype = torch.float32) -> Tensor:
    return torch.zeros(shape, dtype=dtype, device=DEVICE)


def pinned(*shape: int, dtype: torch.dtype = torch.int16) -> Tensor:
    return torch.zeros(shape, dtype=dtype, pin_memory=IS_CUDA)


def wait() -> None:
    if IS_CUDA:
        torch.cuda.synchronize()


def surprises(records: Tensor, side: int) -> Tensor:
    """A view of each point's surprise: zero for no move, 255 for no chance, and else 1 + 16 a nat."""
    return records.view(torch.uint8)[:, 2 * CELLS + 1 : 2 * (CELLS + side * side) : 2]


def load_rows(path: Path) -> Tensor:
    """A network as the trainer's rows of floats, by view."""
    rows = torch.zeros(VIEWS, FEATURE_ROWS + 1 + 2 * HEAD_ROWS, 32)
    call("load_network", path, rows)
    return rows.to(DEVICE)


PARTS_OF_ROWS = torch.zeros(VIEWS, FEATURE_ROWS, 12, dtype=torch.int32)
TRAITS = torch.zeros(1 << 16, 2)
SHAPES = torch.zeros(VIEWS, WINDOW_ROWS, dtype=torch.uint8)
call("describe", PARTS_OF_ROWS, TRAITS, SHAPES)
PARTS_OF_ROWS, SHAPES = PARTS_OF_ROWS.to(DEVICE), SHAPES.to(DEVICE)
TRAITS = TRAITS[: int(PARTS_OF_ROWS.max()) + 1].to(DEVICE)
