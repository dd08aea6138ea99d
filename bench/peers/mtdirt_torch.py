"""The benchmark's peer: MTDIRT in batched PyTorch, on one CPU thread.

    python mtdirt_torch.py RESPONSES.csv SEED

Fold 1 is held out and scored. A tenth of the rest decides when to stop. The result is printed as JSON.
"""
import copy, json, sys, time
import numpy as np, pandas as pd, torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as bce

WIDTH, EXPERTS, ALPHA, PATIENCE, BATCH = 16, 3, 0.5, 3, 256

class Stack(nn.Module):
    """`count` independent ReLU networks, run as one batched product a layer."""
    def __init__(self, count, depth):
        super().__init__()
        self.w = nn.Parameter(torch.randn(depth, count, WIDTH, WIDTH) * (2 / WIDTH) ** 0.5)
        self.b = nn.Parameter(torch.zeros(depth, count, 1, WIDTH))

    def forward(self, x):
        for w, b in zip(self.w, self.b):
            x = torch.baddbmm(b, x, w).relu()
        return x

class Mtdirt(nn.Module):
    def __init__(self, persons, items, mean_log_seconds):
        super().__init__()
        # A one-hot times a matrix is a row lookup; one row feeds every expert and every gate.
        self.person = nn.Embedding(persons, EXPERTS * (WIDTH + 4))
        self.item = nn.Embedding(items, EXPERTS * (WIDTH + 4))
        for table in (self.person, self.item):
            nn.init.normal_(table.weight, 0, 0.02)
        self.bias = nn.Parameter(torch.zeros(EXPERTS * WIDTH))
        self.experts, self.towers = Stack(EXPERTS, 2), Stack(4, 3)
        self.head = nn.Parameter(torch.randn(4, WIDTH, 1) * 0.1)
        # Heads start well above zero, or the output ReLU dies.
        self.head_bias = nn.Parameter(torch.tensor([3.0, 3.0, 3.0, 3.0 + mean_log_seconds]).view(4, 1, 1))

    def forward(self, person, item):
        first, gates = (self.person(person) + self.item(item)).split([EXPERTS * WIDTH, EXPERTS * 4], 1)
        features = self.experts((first + self.bias).relu().view(-1, EXPERTS, WIDTH).transpose(0, 1))
        mixed = torch.bmm(gates.reshape(-1, 4, EXPERTS).softmax(-1), features.transpose(0, 1))
        hidden = self.towers(mixed.transpose(0, 1))
        ability, speed, difficulty, intensity = torch.baddbmm(self.head_bias, hidden, self.head).relu().squeeze(-1)
        return ability - difficulty, intensity - speed

def losses(model, person, item, correct, log_seconds):
    logit, predicted = model(person, item)
    timed = ~log_seconds.isnan()
    return bce(logit, correct), ((predicted[timed] - log_seconds[timed]) ** 2).mean()

def total(model, rows):
    accuracy, timing = losses(model, *rows)
    return ALPHA * accuracy + (1 - ALPHA) * timing

def main(path, seed):
    torch.set_num_threads(1)
    torch.manual_seed(int(seed))
    table = pd.read_csv(path, dtype={"person": str, "item": str})
    columns = [torch.tensor(pd.factorize(table[name])[0]) for name in ("person", "item")]
    columns += [torch.tensor(x.values, dtype=torch.float32) for x in (table.correct, np.log(table.seconds.where(table.seconds > 0)))]
    take = lambda index: [column[index] for column in columns]
    rows = torch.tensor(np.flatnonzero(table.fold != 1))
    rows = rows[torch.randperm(len(rows))]
    validation, train = rows[: len(rows) // 10], rows[len(rows) // 10 :]
    model = Mtdirt(table.person.nunique(), table.item.nunique(), columns[3][train].nanmean().item())
    optimiser = torch.optim.Adam(model.parameters(), 1e-3, fused=True)
    best, best_epoch, start = float("inf"), 0, time.perf_counter()
    for epoch in range(1, 61):
        for index in train[torch.randperm(len(train))].split(BATCH):
            optimiser.zero_grad()
            total(model, take(index)).backward()
            optimiser.step()
        with torch.no_grad():
            loss = total(model, take(validation)).item()
        if loss < best:
            best, best_epoch, weights = loss, epoch, copy.deepcopy(model.state_dict())
        if epoch - best_epoch >= PATIENCE:
            break
    seconds = time.perf_counter() - start
    model.load_state_dict(weights)
    with torch.no_grad():
        log_loss, mse = losses(model, *take(torch.tensor(np.flatnonzero(table.fold == 1))))
    print(json.dumps({"version": torch.__version__, "seconds": seconds, "responsesPerSecond": epoch * len(train) / seconds,
                      "logLoss": log_loss.item(), "rmseLogSeconds": mse.sqrt().item()}))

if __name__ == "__main__":
    main(*sys.argv[1:])
