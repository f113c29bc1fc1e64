"""The closed classes of words that head rules and mention rules look at, in lower case."""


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

BECOMING = _words("become becomes became becoming")
SEEMING = _words(
    "seem seems seemed appear appears appeared mean means meant follow follows followed"
)
TURNING = _words("turn turns turned")
NON_MENTIONS = _words("mm hmm ahem um there ltd.")
QUANTIFIERS = _words("not every any none all enough everything anything nothing")
QUANTITIES = _words(
    """
    half third thirds quarter quarters dozens tens hundreds thousands millions billions
    lot lots plenty couple number group bunch total amount all some many much most few several
    """
)
AMOUNT_UNITS = _words("% percent $ € £ ¥ dollar dollars cents euro euros yen yuan")
TIMES = _words(
    """
    second minute hour day week weekend month quarter season year decade century millennium
    morning noon afternoon evening night midnight today tonight yesterday tomorrow now time
    spring summer autumn fall winter
    """
)
CHINESE_INTERROGATIVES = _words(
    "谁 誰 什么 什麼 啥 哪 哪里 哪裡 哪儿 哪兒 哪个 哪個 哪些 多少 几 幾"
)
