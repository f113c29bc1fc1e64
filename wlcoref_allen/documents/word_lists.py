"""The closed classes of words that head rules look at, in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


COPULAS = _words("be am is are was were been being 'm 's 're ’m ’s ’re")
AUXILIARIES = COPULAS | _words(
    "have has had having 've 'd ’ve ’d do does did done doing get gets got gotten getting"
)

ARTICLES = _words("a an the")
PREDETERMINERS = _words("all both half such quite just only even")
POSSESSIVE_ENDINGS = _words("'s ’s")
CONJUNCTIONS = _words("and or nor but & 和 与 與 及 以及 或 或者 跟")

# After an English noun these open a prepositional phrase, a relative clause or an aside.
MODIFIER_STARTS = _words(
    """
    about across after against among around as at before behind between by during for from in
    including into like near of on over such than through to toward towards under with within
    without that when where which who whom whose why i you he she we they
    ( [ : ; -- – —
    """
)
CHINESE_MODIFIER_ENDS = _words("的 之")
