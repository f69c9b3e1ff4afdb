"""What pagers call their links and their pages. Labels are in lower case, without arrows or punctuation."""

import re


def _any_of(*lines: str) -> str:
    return f"(?:{'|'.join(lines)})"


_NEXT = _any_of(
    "next|forward|weiter|vor|vorwärts|nächste[rs]?|suivante?s?|siguientes?|següent|seguinte|pr[óo]xim[ao]|avançar",
    "successiv[ao]|prossima|avanti|volgende|verder|nästa|neste|næste|næsta|seuraava|järgmine|nākamā|kitas",
    "następn[aey]|dalej|další|ďalšia|ďalej|následující|következő|următoare?a?|următor(?:ul)?|înainte|naslednja",
    "sljedeća|sledeća|sonraki|ileri|berikutnya|selanjutnya|seterusnya|tiếp(?: theo)?|sau|επόμεν[ηοα]",
    "след(?:ующая|ующий|ующие)?|далее|дальше|впер[её]д|наступна|далі|следваща|напред|следећа",
    "הבא|التالي|التالية|بعدی?|اگلا|अगला|अगले|পরবর্তী|ถัดไป|ต่อไป|次へ?|다음",
)
_PREVIOUS = _any_of(
    "prev|previous|back|first|newer|zurück|vorherige|erste|précédente?|première|anterior|primer[ao]|primeira",
    "precedente|indietro|vorige|eerste|föregående|forrige|edellinen|poprzednia|předchozí|előző|önceki|sebelumnya",
    "trước|προηγούμενη|пред(?:ыдущая)?|назад|первая|попередня|הקודם|السابق|السابقة|قبلی?|पिछला|ก่อนหน้า",
    "前へ|前のページへ?|上一?[页頁]|首[页頁]|이전",
)
_PAGE = _any_of(
    "page|seite|p[áaà]gina|sida|side|sivu|strona|str[aá]na|stránka|stranica|oldal|sayfa|halaman|trang|σελίδα",
    "страница|сторінка|ה?עמוד|ה?דף|الصفحة|صفحه|पृष्ठ|पेज|หน้า|페이지",
)
_POSTS = "(?:posts|entries|articles|stories|news|results|items|products)"

NEXT = re.compile(rf"{_NEXT}|older|(?:load|show) more|previous {_POSTS}")  # a blog runs back in time
NEXT_PAGE = re.compile(
    _any_of(
        rf"(?:go to (?:the )?|zur )?{_NEXT} ?{_PAGE}|{_PAGE} ?{_NEXT}|next \d+(?: \w+)?",
        r"次のページへ?|次の\d+件|[下后]一?[页頁]",
        rf"(?:older|next) {_POSTS}|ältere (?:beiträge|einträge|artikel|posts)|articles plus anciens",
        "entradas (?:más )?(?:antiguas|anteriores)|(?:postagens|posts) mais antig[ao]s|(?:post|articoli) più vecchi",
        "articoli meno recenti|oudere (?:berichten|posts)|äldre inlägg|starsze (?:wpisy|posty)|предыдущие записи",
    )
)
PREVIOUS = re.compile(rf"(?:go to (?:the )?)?(?:{_PAGE} )?{_PREVIOUS}(?: {_PAGE})?|newer {_POSTS}")
NUMBER = re.compile(rf"(?:go to )?(?:{_PAGE} )?(\d{{1,7}})")
NEXT_ITEM = re.compile(
    r"\b(?:next|older) (?:post|entry|article|story|product|item|image|photo|slide|topic|thread|day|week|month|year)\b"
)
ARROW = re.compile("[>›»→⟩〉❯▶►▸⇒＞]{1,2}")

# In a class, an id or an `aria-label`.
PAGER_NAME = re.compile(r"pagin|pager|paging|page[-_ ]?(?:nav|num|link|list|item)|\bpages\b|seiten")
WIDGET_NAME = re.compile(r"carousel|slide(?:r|show)|swiper|slick|\bowl-|lightbox|calendar|kalender|datepicker")
TEASER_NAME = re.compile(r"(?:post|product|article|single)[-_](?:nav|pag)|next[-_]?(?:post|product|article)\b")
NEXT_NAME = re.compile(r"(?<![a-z])next|next(?![a-z])")
CURRENT_NAME = re.compile(r"(?<![a-z])(?:current|active|selected)")
DISABLED_NAME = re.compile(r"disabled(?![:\w])|inactive|unavailable")  # not Tailwind's `disabled:opacity-50`

# In an address, the word before a number.
PAGE_KEY = re.compile(
    r"(?:cur|current)?(?:pag|page[dn]?|page(?:no|nr|num|number|index)|pagina|pg|pn|seite|strona|sayfa)"
)
OFFSET_KEY = re.compile(r"[a-z]*offset|(?:limit)?start(?:at|index|row)?|skip")
ITEM_KEY = re.compile(r"id|t|(?:post|article|product|item|photo|image|slide|node|topic|thread|archive)s?")
DATE_KEY = re.compile(r"(?:19|20)\d\d|year|month|week|day|date")
CURSOR_KEY = re.compile(r"(?s).*(?:cursor|token|after|before|max_?id|updated-max|marker|continu).*|next|from|until")
SESSION_KEY = re.compile(r"(?s)s?sid|.*sess.*|utm_.*|ref|_")
