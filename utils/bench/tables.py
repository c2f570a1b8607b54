"""Tables of figures, as Markdown that also reads well in a terminal, and as JSON."""
from __future__ import annotations

import dataclasses
import math
import statistics
from collections.abc import Collection


@dataclasses.dataclass(frozen=True)
class Figure:
    value: float
    # Half the width of a 95% interval.
    noise: float | None = None


@dataclasses.dataclass
class Table:
    title: str
    columns: list[str]
    rows: dict[str, dict[str, Figure]] = dataclasses.field(default_factory=dict)
    # A format for each column that does not hold ratios.
    formats: dict[str, str] = dataclasses.field(default_factory=dict)

    def put(self, row: str, column: str, value: float, noise: float | None = None) -> None:
        self.rows.setdefault(row, {})[column] = Figure(value, noise)

    def summarize(self, front_end_bound: Collection[str]) -> None:
        """Adds the means and medians of each column of ratios that has no gap."""
        every = list(self.rows)
        subset = [row for row in every if row in front_end_bound]
        for suffix, rows in ("", every), (", front-end-bound", subset if subset != every else []):
            for column in self.columns:
                if len(rows) < 2 or column in self.formats or any(column not in self.rows[row] for row in rows):
                    continue
                figures = [self.rows[row][column] for row in rows]
                mean = statistics.geometric_mean(figure.value for figure in figures)
                noises = [figure.noise / figure.value for figure in figures if figure.noise is not None]
                self.put(f"**geomean{suffix}**", column, mean,
                         mean * math.hypot(*noises) / len(rows) if noises else None)
                self.put(f"median{suffix}", column, statistics.median(figure.value for figure in figures))

    def markdown(self) -> str:
        def cell(column: str, figure: Figure | None) -> str:
            if not figure:
                return "-"
            noise = "" if figure.noise is None else f" ±{figure.noise:.3f}".replace("±0.", "±.")
            return format(figure.value, self.formats.get(column, ".3f")) + noise

        lines = [["", *self.columns]] + [[row, *(cell(column, figures.get(column)) for column in self.columns)]
                                         for row, figures in self.rows.items()]
        first, *widths = (max(3, *map(len, cells)) for cells in zip(*lines))
        lines.insert(1, ["-" * first, *(":".rjust(width, "-") for width in widths)])
        return f"### {self.title}\n\n" + "".join(
            f"| {' | '.join([label.ljust(first), *map(str.rjust, cells, widths)])} |\n" for label, *cells in lines)

    def json(self) -> object:
        return {row.strip("*"): {column: dataclasses.asdict(figure) for column, figure in figures.items()}
                for row, figures in self.rows.items()}
