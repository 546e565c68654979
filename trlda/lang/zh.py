"""Chinese, in simplified and traditional characters."""

from trlda.lang.grammar import Grammar
from trlda.lang.language import (
    HAN_SCRIPT,
    CueWords,
    Language,
    MarkupWords,
    Sense,
    TollPatterns,
    TrimmingWords,
)
from trlda.lang.lists import words
from trlda.lang.wiki import Templates, WikiConventions

_FIGURE = "(?P<figure>[0-9零一二两三四五六七八九十百千][0-9.,零一二两三四五六七八九十百千万]{0,11}+)"
_CASUALTIES = "(?:(?P<dead>遇难|死亡|丧生|身亡|罹难|死)|(?P<injured>受伤|伤)|(?P<missing>失联|失踪))"

CHINESE = Language(
    code="zh",
    name="Chinese",
    script=HAN_SCRIPT,
    segmented=True,
    cues=CueWords(
        personal=words("我 小编 啊 吧 呀 啦 呢 吗 哦 哈哈 哈哈哈 嘛 呜呜"),
        address=words("你 你们 大家 我们"),
        selling=words(
            "抽奖 优惠 优惠券 包邮 下单 私信 加微信 vx 代购 折扣 秒杀 领取 红包 领券 特价 促销 兼职 返现 "
            "扫码 福利 送出 抽 购买 限时 客服 店铺 戳 低价 抢购 正品"
        ),
        sympathy=words("愿 但愿 平安 平平安安 祈祷 祈福 保佑 安息 加油 默哀 哀悼 希望 致敬 心疼 祝 祝福"),
        pointer=words("视频 组图 图片 戳 点击 详情 链接 观看 转发 扩散 围观 锁定 看看 速看 如下"),
        label=words("快讯 最新 消息 最新消息 突发"),
        hedge=words("疑似 网传 据传 可能 传闻 听说 据说 预计"),
        provisional=words("预警 警报 预报 暂时 新高"),
        event=words(
            "受伤 失联 失踪 被困 救出 救援 倒塌 垮塌 受损 转移 撤离 疏散 预警 响应 停电 停课 逮捕 刑拘 抓获 "
            "起诉 判处 调查 原因 造成 导致"
        ),
        negation=words("不 没 没有 未 不是 并未 并非 并不 不会 尚未 暂无 无 无人 并无"),
        denial=words("不实 辟谣 谣言 造谣 否认 假消息 不属实"),
        correction=words("更正 修正 订正 下调 核减"),
        running=words("突破 累计 截至 目前 升至 增至 上升 已达 已有 共计"),
        dependent=words(
            "本次 上述 该剧 其实 但 但是 而 而且 并且 所以 因此 其中 此外 另外 同时 然后 不过 可是 他 她 "
            "它 他们 她们 它们 这 这些 这样 该 其 也 还 还有 于是 因为 对此 随后 其次 那么 那 并"
        ),
        unit=words("年 月 日 时 点 分 秒 级 号 号线 路 届 岁 小时 分钟 公里 千米"),
    ),
    senses=(
        Sense(words("死亡 遇难 丧生 身亡 罹难 去世"), words("生还 幸存")),
        Sense(words("受伤 伤员 伤者")),
        Sense(
            words("封闭 关闭 中断 停运 暂停 封锁 禁止通行 闭馆"),
            words("恢复 开放 通车 抢通 重新开放 复运 解封"),
        ),
        Sense(words("发布 启动 下达"), words("解除 取消 撤销 终止")),
        Sense(words("支持 赞成 赞同 同意"), words("反对 抵制"), is_stance=True),
    ),
    markup=MarkupWords(warning_labels=words("辟谣 闢謠 谣言 謠言 不实消息")),
    trimming=TrimmingWords(
        dangling=words(
            "是 在 个 的 与 和 及 逢 迎 于 为 届 祝 把 被 对 从 给 因 向 由 据 迎来 迎接 正值 值此 参与 关注"
        ),
        credits=words("via by cr"),
        after_tag="(?!也许|就是|就算|还有|还是|以前|以后|之前|在线)[的是之将已也又就都还与和及以在于被]"
        "|到[了来啦]|来[了临啦]|快乐|活动|期间|当天|前夕|即将|主题|系列"
        "|[前后][，,]|发生|造成|导致|正式|宣布|发布|战胜|击败|不敌|获得|夺得|晋级|[0-9]{1,3}[-:比][0-9]"
        "|[0-9]{1,3}(?:号[线楼馆]|路)|沿线|全线|表示|通报|回应",
        question_characters="吗嗎呢么麼啥哪谁誰何几幾怎否咋",
    ),
    numeral_pattern="[二两三四五六七八九十百千万亿][零一二两三四五六七八九十百千万亿]*",
    place_pattern="..+[省市县区镇乡村州]",
    toll_patterns=TollPatterns(
        hint="[难難死丧喪亡伤傷]|失[联聯踪蹤]",
        figure_first=rf"(?<![0-9.由从第]){_FIGURE}[余多]?(?:人|名(?:群众|人员|(?P<victims>[^0-9,，。、]{{1,4}}?))?|(?=[死伤]))"
        rf"(?:不幸|确认|已|仍|不同程度)?{_CASUALTIES}",
        figure_last=rf"{_CASUALTIES}(?:者|人员)?(?:总?人数)?(?:已经?)?(?:由[0-9]+人?)?"
        rf"(?:上?升[至到]|增加?[至到]|(?:更正|修正|下调)[为至]|达到?|超过?|为)?{_FIGURE}[余多]?人",
        none="(?:无|没有|未造成|未收到|未发现)(?:人员?|人员伤)(?:(?P<dead>死亡|亡)|(?P<injured>受伤))",
        recalled="(?<![0-9自])(?:18|19|20)[0-9]{2}年(?![0-9以来])",
    ),
    grammar=Grammar(
        negations=words("别 勿 莫 如果 若 假如 是否 可能 或 或将 疑 疑似 据说 网传 涉嫌 拒绝 禁止 难以"),
        denials=words("谣言 辟谣 造谣 否认 不实 假 虚假 传闻 传言 声称 指控 假消息 吗"),
        qualifiers=words("至少 最多 超过 超 逾 近 约 大约 将近 仅 第"),
        reservations=words("但 但是 却 虽然 尽管 然而 可是 除了 只要 只有 因为 由于 为了 据 称 表示 以为 说"),
        place_words=words("在 位于 位於 附近 境内 一带"),
        according_to=r"根? ?[据據]",
        reporting_verb=r"\w*(?:表示|[称稱说說]|通[报報知]|[报報][道導]|消息|宣布|指出|透露|介[绍紹]|[证證][实實])",
        negation_characters="不没沒未无無非",
        head_final=True,
        chains_clauses=True,
    ),
    wiki=WikiConventions(
        templates=Templates(
            disambiguation="消歧[义義]",
            silent="来源请求|來源請求",
            first_argument=r"link-\w+|le",
            last_argument="tsl",
        ),
        namespaces=words("文件 檔案 档案 图像 圖像 分类 分類"),
        list_title=r"(?:列表|一览表?|一覽表?)(?: \(.*\))?$",
        disambiguation_qualifiers=words("消歧义 消歧義"),
        refers_to=r"可(?:以|能)是?指\s*(?:[:：]|$)",
        also_called=r"(?:[简簡又亦也通俗][称稱]|又名)(?:[为為作])?[「“]?(\p{Han}{2,10}+)(?![-－—·])",
        damage=r"(?<![作认認以因行成])[为為][，。]|[位生][于於][，。]"
        r"|(?:面积|面積|海拔|全长|全長|人口)[约約达達]?[，。]",
    ),
)
