"""Optimisers whose steps fit in a CUDA graph. Each turns a gradient into a direction of about unit size."""

import torch
from torch import Tensor


class Adam:
    """Without bias correction, so the rate must warm up."""

    def __init__(self, weights: Tensor, epsilon: float = 1e-9) -> None:
        self.mean, self.variance, self.epsilon = torch.zeros_like(weights), torch.zeros_like(weights), epsilon

    def normalised(self, mean: Tensor, gradient: Tensor) -> Tensor:
        return mean / self.variance.mul_(0.995).addcmul_(gradient, gradient, value=0.005).sqrt().add_(self.epsilon)

    def direction(self, gradient: Tensor) -> Tensor:
        return self.normalised(self.mean.lerp_(gradient, 0.1), gradient)


class Soap(Adam):
    """Adam in the eigenbases of the gradients' covariances, for a stack of like matrices."""

    def __init__(self, weights: Tensor) -> None:
        super().__init__(weights)
        self.bases = [torch.eye(size, device=weights.device) for size in weights.shape[1:]]
        self.covariances = [torch.zeros_like(basis) for basis in self.bases]

    def direction(self, gradient: Tensor) -> Tensor:
        """The first matrix of the stack gives the covariances."""
        (left, right), whole = self.bases, gradient[0]
        self.covariances[0].lerp_(whole @ whole.T, 0.005)
        self.covariances[1].lerp_(whole.T @ whole, 0.005)
        mean, turned = left.T @ torch.stack([self.mean.lerp_(gradient, 0.1), gradient]) @ right
        return left @ self.normalised(mean, turned) @ right.T

    def find_bases(self) -> None:
        overlaps = []
        for basis, covariance in zip(self.bases, self.covariances, strict=True):
            new = torch.linalg.eigh(covariance.cpu().double()).eigenvectors.to(basis)
            overlaps.append((new.T @ basis).square())
            basis.copy_(new)
        self.variance.copy_(overlaps[0] @ self.variance @ overlaps[1].T)


class Muon:
    """Momentum, made orthogonal by Newton-Schulz iterations, for a stack of matrices."""

    def __init__(self, weights: Tensor) -> None:
        self.mean = torch.zeros_like(weights)

    def direction(self, gradient: Tensor) -> Tensor:
        step = gradient.lerp(self.mean.lerp_(gradient, 0.08), 0.92).flatten(2)
        step = (step / (step.norm(dim=(1, 2), keepdim=True) + 1e-12)).to(torch.bfloat16 if step.is_cuda else step.dtype)
        for _ in range(5):
            square = step @ step.mT
            step = torch.baddbmm(step, torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315), step, beta=3.4445)
        return step.view(gradient.shape).float()
