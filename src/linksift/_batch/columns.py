"""The type of Dask's `rel` and `flags` columns: Arrow lists of strings, with some gaps in pandas closed."""

from typing import Any

import pandas
import pyarrow
import pyarrow.compute
from dask.dataframe.extensions import make_array_nonempty


class WordsDtype(pandas.ArrowDtype):  # type: ignore[misc]
    def __init__(self, pyarrow_dtype: Any = None) -> None:
        super().__init__(pyarrow.list_(pyarrow.string()))

    def __str__(self) -> str:
        """Parquet files and shuffles store this. pandas cannot read its own name for a list back, but can this one."""
        return "object"

    def _get_common_dtype(self, dtypes: list[Any]) -> Any:
        """By this hook of pandas' extension interface, a shuffle turns those objects into lists again."""
        return self if all(str(each) == "object" for each in dtypes) else None

    @classmethod
    def construct_array_type(cls) -> type["WordsArray"]:
        return WordsArray


class WordsArray(pandas.arrays.ArrowExtensionArray):  # type: ignore[misc]
    @property
    def dtype(self) -> WordsDtype:
        return WordsDtype()

    def _explode(self) -> tuple[Any, Any]:
        """pandas would give the single words this class too, and so the type of a list."""
        return pandas.arrays.ArrowExtensionArray(self.__arrow_array__())._explode()  # type: ignore[no-any-return]

    def _joined(self) -> Any:
        """Arrow can neither compare nor hash lists, which `drop_duplicates` needs. A word holds no space."""
        return pandas.arrays.ArrowExtensionArray(pyarrow.compute.binary_join(self.__arrow_array__(), " "))

    def _hash_pandas_object(self, **settings: Any) -> Any:
        return self._joined()._hash_pandas_object(**settings)

    def factorize(self, use_na_sentinel: bool = True) -> tuple[Any, "WordsArray"]:
        codes, distinct = self._joined().factorize(use_na_sentinel)
        lists = [words.split() if isinstance(words, str) else None for words in distinct]
        return codes, WordsArray(pyarrow.array(lists, self.dtype.pyarrow_dtype))


def _sample(dtype: WordsDtype) -> WordsArray:
    return WordsArray(pyarrow.array([["a"], ["b"]], dtype.pyarrow_dtype))


make_array_nonempty.register(WordsDtype, _sample)  # type: ignore[no-untyped-call]
