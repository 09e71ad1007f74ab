"""In a browser this stands in for the package highspy. It has what `search/bounds/highs.py` calls,
and passes each call on to the HiGHS that npm has as `highs`. That is loaded as the module `highs_js`.
"""

from enum import IntEnum
from math import inf
from types import SimpleNamespace
from typing import Any

import highs_js
import numpy as np
from pyodide.ffi import JsException, to_js

kHighsInf = inf


class HighsStatus(IntEnum):
    kError = -1
    kOk = 0


class HighsModelStatus(IntEnum):
    kOptimal = 7
    kIterationLimit = 14


class Highs:
    def __init__(self) -> None:
        self._model = model = highs_js.createModel()
        self.changeColBounds, self.changeRowBounds = model.changeColBounds, model.changeRowBounds
        self.getModelStatus, self.getObjectiveValue = model.getModelStatus, model.getObjectiveValue
        self.modelStatusToString = str

    def __del__(self) -> None:
        self._model.dispose()

    @staticmethod
    def resetGlobalScheduler(_: bool) -> None:
        """There are no threads to end."""

    def setOptionValue(self, option: str, value: object) -> None:
        if option != "threads":
            self._model.options.set(option, value)

    def addVars(self, _: int, lower: Any, upper: Any) -> None:
        self._model.addVars(to_js(lower), to_js(upper))

    def addRow(self, lower: float, upper: float, _: int, columns: Any, values: Any) -> None:
        self._model.addRow(lower, upper, to_js({"indices": columns, "values": values}))

    def addRows(self, count: int, lower: Any, upper: Any, size: int, starts: Any, *entries: Any) -> None:
        shape = {"format": "csr", "numRows": count, "numCols": self._model.getDimensions().numCols}
        matrix = {"starts": np.append(starts, np.int32(size)), "indices": entries[0], "values": entries[1]}
        self._model.addRows(to_js({"lower": lower, "upper": upper, "matrix": shape | matrix}))

    def changeColsCost(self, _: int, columns: Any, costs: Any) -> None:
        self._model.changeColsCost(to_js({"kind": "set", "indices": columns}), to_js(costs))

    def run(self) -> HighsStatus:
        try:
            self._model.run()
        except JsException:
            return HighsStatus.kError
        return HighsStatus.kOk

    def getInfo(self) -> SimpleNamespace:
        return SimpleNamespace(simplex_iteration_count=self._model.info.get("simplex_iteration_count"))

    def getSolution(self) -> SimpleNamespace:
        return SimpleNamespace(col_value=self._model.getSolution().colValue.to_py())

    def getDualRay(self) -> tuple[HighsStatus, bool, Any]:
        ray = self._model.getDualRay()
        return HighsStatus.kOk, ray is not None, ray and np.array(ray.values.to_py())
