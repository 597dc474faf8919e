sotto_i18n::strings! {
    banner {
        en: "Demo: the real Sotto and host with a SCRIPTED model, which gives set replies whatever you type.\n\
             It needs no key, and its home and workspace are deleted when you quit. Send anything to begin.",
        zh: "演示：Sotto 和宿主都是真的，模型则是【脚本】，无论输入什么都按预设回复。\n\
             无需密钥，退出后会删除临时主目录和工作区。随便发送一句话即可开始。"
    }
    picture_prompts {
        en: "Show me around\nWhat is in this folder?\nThe basket total is too low\nBack that file up\nWhat is left?",
        zh: "带我看看\n这个文件夹里有什么？\n购物篮的总价偏低\n把那个文件备份一下\n还剩什么没做？"
    }
    picture_draft {
        en: "um can you basically add a test for total() in basket.py with 3 teas please",
        zh: "嗯，其实我想给 basket.py 的 total() 加个测试，就是说买 3 份茶的情况"
    }
    scripted(text: Text) { en: "*(scripted)* {text}", zh: "*（脚本回复）* {text}" }

    picture_reviewed { en: "Checked 1 of 1", zh: "1 个疑点均已核实" }
    picture_vague { en: "make the basket better", zh: "把购物篮做得更好" }
    clarify_opening { en: "Improve the basket.", zh: "改进购物篮。" }
    clarify_scope {
        en: "(scripted) What should be better for the shopper?\n\
             - An unknown item gives a clear error that names it\n\
             - Discount codes can be applied to the total\n\
             - The total comes with an itemised receipt",
        zh: "（脚本）对顾客来说，哪一点应该变得更好？\n\
             - 遇到未知商品时，报错并指出商品名\n\
             - 总价可以使用优惠码\n\
             - 除总价外还给出明细小票"
    }
    clarify_limits {
        en: "(scripted) What must stay as it is?\n\
             - Existing callers keep working\n\
             - No new dependencies\n\
             - Prices stay whole numbers",
        zh: "（脚本）哪些方面必须保持不变？\n\
             - 现有调用方式继续可用\n\
             - 不引入新的依赖\n\
             - 价格仍然是整数"
    }
    clarify_change { en: "Added what you said", zh: "加入了你的回答" }

    thought {
        en: "This is the first stop, so I should lay out the tour and show what Markdown looks like here.",
        zh: "这是第一站，先介绍整个演示，顺便展示 Markdown 的显示效果。"
    }
    welcome {
        en: "Each message you send moves this tour on by one stop.\n\n\
             ## The tour\n\n\
             | Stop | Shows |\n|---|---|\n\
             | 1 | Reasoning and Markdown |\n| 2 | A shell command |\n| 3 | An edit with its diff |\n\
             | 4 | An approval |\n| 5 | A to-do list |\n\n\
             - **Esc** interrupts a reply.\n\
             - You can type while one streams, 中文也可以。\n\
             - Type `um i basically want a shorter readme`, then press **Ctrl+X** and **R** to rewrite it.\n\
             - Send `make the basket better /clarify` to be asked what you mean.\n\n\
             ```python\ndef greet(name):\n    return \"你好, \" + name  # highlighted as it arrives\n```",
        zh: "你每发一条消息，演示就前进一站。\n\n\
             ## 演示内容\n\n\
             | 站 | 展示 |\n|---|---|\n\
             | 1 | 思考过程与 Markdown |\n| 2 | 一条 shell 命令 |\n| 3 | 修改文件并显示差异 |\n\
             | 4 | 审批 |\n| 5 | 待办清单 |\n\n\
             - 按 **Esc** 可以打断回复。\n\
             - 回复输出时也可以继续打字。\n\
             - 输入 `嗯，其实我想把说明写短一点`，再依次按 **Ctrl+X** 和 **R** 即可改写。\n\
             - 发送 `把购物篮做得更好 /clarify`，通过问答把需求说清楚。\n\n\
             ```python\ndef greet(name):\n    return \"你好, \" + name  # 边输出边高亮\n```"
    }

    shell_before { en: "Let me see what is in the workspace.", zh: "先看看工作区里有什么。" }
    shell_purpose { en: "List the files and count their lines", zh: "列出文件并统计行数" }
    shell_after {
        en: "The card above is the host's real result. Next comes an edit.",
        zh: "上面的卡片是宿主的真实执行结果。下一站：修改文件。"
    }

    edit_before { en: "I will look for a bug in `basket.py`.", zh: "我来找找 `basket.py` 里的问题。" }
    edit_after(claim: Text) {
        en: "`total` ignored the quantities. That is fixed, and {claim}.\n\n\
             Do not take my word for it: send `/review`.",
        zh: "`total` 漏算了每种商品的数量，现已修复，{claim}。\n\n\
             别只听我说：发送 `/review` 核查一下。"
    }
    false_claim { en: "unknown items are now skipped", zh: "未知商品也会被跳过" }
    review_title { en: "An unknown item still raises KeyError", zh: "遇到未知商品仍会抛出 KeyError" }
    review_comment {
        en: "(scripted) The loop indexes PRICES with no check, so a basket with milk in it fails.",
        zh: "（脚本）循环中直接用商品名索引 PRICES，没有任何检查，购物篮里有牛奶就会报错。"
    }

    approval_before {
        en: "A backup has to go outside the workspace, so I need your approval.",
        zh: "备份要写到工作区之外，需要你批准。"
    }
    approval_purpose { en: "Back up basket.py", zh: "备份 basket.py" }
    approval_reason {
        en: "The copy goes to the demo's throwaway home folder, outside the workspace.",
        zh: "副本会写入演示用的临时主目录，位于工作区之外。"
    }
    approval_after {
        en: "The command ran only if you allowed it. Next comes a to-do list.",
        zh: "只有你批准了，这条命令才会执行。下一站：待办清单。"
    }

    todos_before { en: "Here is where the work stands.", zh: "这是目前的进度。" }
    todo_fix { en: "Count every item in the total", zh: "总价计入商品数量" }
    todo_test { en: "Add a test for the total", zh: "为总价添加测试" }
    todo_unknown { en: "Report unknown items clearly", zh: "遇到未知商品时给出明确提示" }
    todos_after {
        en: "That was the last stop. Another message starts the tour again.",
        zh: "演示到此结束。再发一条消息可以从头开始。"
    }
}
