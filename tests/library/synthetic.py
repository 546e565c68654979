"""Synthetic posts about an invented flood. Each story has a marker word that all its wordings share."""

import re
from datetime import UTC, datetime, timedelta
from itertools import product
from random import Random

from trlda import Post

STORIES = {
    "en": {
        "bridge": "{The|} {old|} Mill Street bridge {is closed|has been shut|was closed} "
        "to {traffic|all cars} {after|because} engineers {found|spotted} cracks{ in a pier|}{.|}",
        "shelter": "{An emergency|A} shelter {has opened|is open|opens} at Northgate school {with|offering} "
        "{beds|cots} and hot {meals|food}{ for evacuees|}{.|}",
        "boil": "{Residents|People|Households} {must|should|are told to} boil {tap|drinking} water "
        "{until Friday|this week} {as|since} the treatment plant {flooded|is down}{.|}",
        "trains": "{All|Most|} trains {between|linking} Eastwick and the coast {are cancelled|are suspended} "
        "{by|after} a landslide{ on the line|}{.|}",
        "power": "{Thousands of|Many} homes {lost|are without} power {when|after} the riverside substation "
        "{failed|went under}{ overnight|}{.|}",
        "zoo": "Keepers {moved|are moving|evacuated} {the penguins|animals} from the {city|} zoo to "
        "{a hill farm|higher ground} by {truck|lorry}{.|}",
    },
    "zh": {
        "大桥": "{今天上午|目前|}{因|由于}桥墩{出现|发现}裂缝，"
        "青川大桥{已经|已|}{封闭|禁止通行}{，车辆需绕行|}。",
        "安置点": "北门小学{已经|已|}{开放|设立}{临时|应急}安置点，{提供|备有}床位和{热饭|食物}。",
        "自来水": "{水厂|净水厂}{被淹|进水}，"
        "{居民|市民}{周五前|本周}{需要|必须|应}把自来水{烧开|煮沸}后饮用。",
        "列车": "{受|因}山体滑坡{影响|}，{开往|前往}海滨的{全部|所有|多趟}列车{停运|取消}。",
        "停电": "河边变电站{发生故障|被淹}，{数千户|大量}{家庭|住户}{昨夜|连夜|}停电。",
        "动物园": "饲养员{正在|已经}用{卡车|货车}把动物园的{企鹅|动物}{转移|运送}到{高地|山上农场}。",
    },
}
ADVERTS = {
    "en": "{Amazing|Incredible|Top|Premium} Glowtone {serum|cream|lotion} {erases|removes|fades} "
    "{wrinkles|dark spots|fine lines} in {3|5|7} days, {dermatologists|models|customers} {love|adore} it",
    "zh": "{神奇|正宗|全新}焕颜{精华|面霜|乳液}{三|五|七}天{淡化|去除}{皱纹|色斑|细纹}，"
    "{明星|达人|顾客}都{说好|在用}。",
}
_FILLER = {
    "en": " ".join(map("".join, product("bdfgklmnprtvz", "aiou", ("lek", "mon", "rik", "zul", "dak")))),
    "zh": "苹果 篮子 蜡烛 毛驴 引擎 羽毛 花园 锤子 岛屿 夹克 水壶 梯子 镜子 "
    "橙子 铅笔 兔子 隧道 提琴 核桃 酸奶 城堡 森林 吉他 头盔",
}
_CHOICE = re.compile(r"\{([^{}]*)\}")


def wordings(template, count, seed=0):
    pick = Random(seed).choice
    texts = (_CHOICE.sub(lambda choice: pick(choice[1].split("|")), template) for _ in range(count))
    return [" ".join(text.split()) for text in texts]


def stories(language, each, first=5, seed=0):
    """`each` wordings of each of the first stories, shuffled."""
    templates = list(STORIES[language].values())[:first]
    return shuffled([text for template in templates for text in wordings(template, each, seed)], seed)


def chatter(language, count, seed=0):
    """Posts that say nothing in common."""
    random, words = Random(seed), _FILLER[language].split()
    return [(" " if language == "en" else "").join(random.sample(words, 6)) for _ in range(count)]


def shuffled(items, seed=0):
    return Random(seed).sample(items, len(items))


def posts(texts, start=0, author=None):
    """Posts a minute apart, each by an author of its own unless `author(number)` says otherwise."""
    midnight = datetime(2024, 5, 1, tzinfo=UTC)
    return [
        Post(
            text,
            id=f"p{number}",
            author=author(number) if author else f"author{number}",
            created_at=midnight + timedelta(minutes=number),
        )
        for number, text in enumerate(texts, start)
    ]


def lines(summary):
    return [sentence.text for sentence in summary.sentences]


def mentions(summary, word):
    return sum(word in line for line in lines(summary))
