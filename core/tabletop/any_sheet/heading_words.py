"""The words by which a heading tells what its column is for, in the languages of most sheets."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from tabletop.faces import icons
from tabletop.sheets.headings import OTHER_NAMES, fold

_WORDS = {
    "out": "id uid uuid guid serial index idx artist author illustrator designer comment "
    "note remark status "
    "version todo url link enabled created updated slug unused creation email filename "
    "auteur autor artista commentaire remarque notiz notizen kommentar nota comentario uwagi 备注",
    "name": "name title nom nombre nome naam nazwa namn navn titel titre titulo titolo tytul név "
    "název jméno имя название назва 名称 名稱 名字 卡名 名前 カード名 이름",
    "type": "type kind category class deck faction típus tipo typ "
    "kategorie categorie categoria clase "
    "classe klasse mazo mazzo baralho rodzaj kategoria talia soort fraktion тип категория класс "
    "类型 類型 類別 类别 種類 タイプ 종류",
    "description": "description desc beschreibung descripcion descrizione descricao opis "
    "beschrijving omschrijving popis описание опис 描述 説明 설명",
    "rules": "effect rule ability abilities effet effetto effetti efecto efeito effekt effekte "
    "efekt wirkung regel regeln regle regla regra habilidad habilidade abilita capacite pouvoir "
    "fahigkeit zdolnosc эффект способность свойство 效果 効果 能力 技能 효과",
    "text": "text info texte texto testo tekst текст テキスト",
    "flavor": "flavor lore quote fluff citation cita zitat ambiance ambientacion sabor cytat",
    "art": "art image img picture illustration artwork icon icone icono icona "
    "imagen imagem immagine bild obraz "
    "obrazek изображение картинка 图片 画像",
    "cost": "cost price costo cout prix kosten preis coste precio custo preco koszt cena prezzo "
    "стоимость цена 费用 費用 コスト 비용",
    "copies": "quantity qty qt qte duplicate duplication multiplicity copies copie copia "
    "exemplaire anzahl menge cantidad quantite "
    "quantita quantidade qtd ilosc liczba aantal antal pocet количество колво 数量 數量 枚数 张数",
    "card": "card deck total print copies carte carta karte karten kart kaarten mazo mazzo paquet "
    "baralho talii sztuk stapel карт колоде копий",
    "maybe_out": "credit path",
    "layout": "font spacing layout rgb hex",
    "backdrop": "background frame border template back",
    "part": "top bottom upper lower main line card",
    "subtitle": "subtitle subtype untertitel subtitulo sottotitolo",
    "numbering": "card set row no nr num number nummer numero",
    "stats": "stat statistic attribute value number data info detail",
    "goods": "wax honey nectar pollen wool sheep cattle fish meat milk cloth fabric leather fur "
    "silk oil coal glass silver copper salt spice sugar tea wine rope paper sand marble scrap "
    "fuel bone berry berries fruit resin twig pebble",
}


def bare(word: str) -> str:
    """A word as it is typed in haste, with no case and no accents."""
    letters = unicodedata.normalize("NFKD", fold(word).replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_SAID = {role: {*map(bare, words.split())} for role, words in _WORDS.items()}
_SAID["text"] |= _SAID["description"] | _SAID["rules"]
_SAID["flavor"] |= {bare(word) for word, key in OTHER_NAMES.items() if key == "flavor"}
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_HOW_MANY = re.compile(
    r"(?:#|no|num|number|amount|cards|count|copies|qty|quantity|howmany)?"
    r"(?:(?:in|per)(?:the)?(?:deck|box|set|game)|toprint)|howmany"
    r"|(?:print|deck|total)(?:qty|count|copies)|(?:no|num|number|amount)(?:of)?cards"
    r"|n(?:b|br|ombre|umero)?(?:d[ei]?)?(?:cart[ae]s?|exemplaires|copi[ae]s?)"
)
_NUMBERED = re.compile(r"([^\W\d_][^\d]{0,30}?)[ _-]?(\d{1,2})(?!\d).*", re.DOTALL)


def spaced(heading: str) -> str:
    """With the words of "woodCost" set apart."""
    return _HUMP.sub(" ", heading[:100])


@lru_cache(maxsize=1024)
def words_of(heading: str) -> tuple[str, ...]:
    return tuple(map(bare, re.findall(r"[^\W\d_]+", spaced(heading))))


def means(word: str, role: str) -> bool:
    return word in _SAID[role] or word.removesuffix("s") in _SAID[role]


def says(heading: str, role: str) -> bool:
    return any(means(word, role) for word in words_of(heading))


def symbols_in(heading: str) -> str:
    return "".join(sign for sign in heading[:100] if unicodedata.category(sign) == "So")


def counts_copies(heading: str) -> bool:
    """As "# in deck" and "Card Quantity" do, and "Wood quantity" does not."""
    rest = [word for word in words_of(heading) if len(word) > 3 and not means(word, "copies")]
    is_of_cards = says(heading, "copies") and all(means(word, "card") for word in rest)
    word = bare(heading[:40])
    return is_of_cards or means(word, "copies") or bool(_HOW_MANY.fullmatch(word))


def names_goods(heading: str) -> bool:
    """Whether it is just something to pay with, such as "Wood"."""
    word = "".join(words_of(heading))
    return means(word, "goods") or icons.built_in(word).removeprefix(icons.BUILT_IN) in icons.GOODS


def numbered(heading: str) -> tuple[str, str] | None:
    """The "slot" and the "2" of "slot2_type"."""
    found = _NUMBERED.fullmatch(heading[:100])
    return (found[1].strip().casefold(), found[2]) if found else None
