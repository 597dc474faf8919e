use crate::Kind;
use crate::schema::table;

table! { keys: Keys, "keys", "Keys", "按键" {
    "send" send: String = "enter", Kind::Text, "Send", "发送";
    "newline" newline: String = "ctrl+j shift+enter alt+enter", Kind::Text, "New line", "换行";
    "palette" palette: String = "ctrl+x", Kind::Text, "Actions", "操作面板";
    "interrupt" interrupt: String = "esc", Kind::Text, "Interrupt the agent", "中断智能体";
    "clear" clear: String = "ctrl+c", Kind::Text, "Put the draft aside; if empty, interrupt or quit", "收起草稿；草稿为空时中断或退出";
    "quit" quit: String = "ctrl+d", Kind::Text, "Quit, or delete forward in a draft", "退出；有草稿时向后删除";
    "suspend" suspend: String = "ctrl+z", Kind::Text, "Suspend", "挂起";
    "searchHistory" search_history: String = "ctrl+r", Kind::Text, "Search history", "搜索历史";
    "editor" editor: String = "ctrl+g", Kind::Text, "Edit in $EDITOR", "用 $EDITOR 编辑";
    "rewrite" rewrite: String = "alt+r", Kind::Text, "Rewrite the draft", "改写草稿";
    "steer" steer: String = "ctrl+s", Kind::Text, "Send into the running turn", "插入正在进行的回合";
    "transcript" transcript: String = "ctrl+o", Kind::Text, "Open the transcript", "打开完整记录";
    "togglePlan" toggle_plan: String = "shift+tab", Kind::Text, "Switch between plan and build", "切换规划和执行";
    "pasteImage" paste_image: String = "ctrl+v alt+v", Kind::Text, "Attach the clipboard's image", "附加剪贴板中的图片";
    "undo" undo: String = "ctrl+_", Kind::Text, "Undo", "撤销";
    "redo" redo: String = "alt+_", Kind::Text, "Redo", "重做";
    "expandPaste" expand_paste: String = "alt+p", Kind::Text, "Expand a paste", "展开粘贴内容";
    "left" left: String = "left ctrl+b", Kind::Text, "Left", "左移";
    "right" right: String = "right ctrl+f", Kind::Text, "Right", "右移";
    "up" up: String = "up ctrl+p", Kind::Text, "Up, or an older prompt", "上移，或上一条历史";
    "down" down: String = "down ctrl+n", Kind::Text, "Down, or a newer prompt", "下移，或下一条历史";
    "wordLeft" word_left: String = "alt+b ctrl+left alt+left", Kind::Text, "Word left", "左移一个词";
    "wordRight" word_right: String = "alt+f ctrl+right alt+right", Kind::Text, "Word right", "右移一个词";
    "lineStart" line_start: String = "ctrl+a home", Kind::Text, "Start of line", "行首";
    "lineEnd" line_end: String = "ctrl+e end", Kind::Text, "End of line", "行尾";
    "backspace" backspace: String = "backspace shift+backspace ctrl+h", Kind::Text, "Delete back", "向前删除";
    "delete" delete: String = "delete", Kind::Text, "Delete forward", "向后删除";
    "deleteWordBack" delete_word_back: String = "ctrl+w alt+backspace ctrl+backspace", Kind::Text, "Cut the word before", "剪切前一个词";
    "deleteWordForward" delete_word_forward: String = "alt+d", Kind::Text, "Cut the word after", "剪切后一个词";
    "killToStart" kill_to_start: String = "ctrl+u", Kind::Text, "Cut to the start of the line", "剪切到行首";
    "killToEnd" kill_to_end: String = "ctrl+k", Kind::Text, "Cut to the end of the line", "剪切到行尾";
    "yank" yank: String = "ctrl+y", Kind::Text, "Paste what was cut", "粘贴剪切的内容";
    "transpose" transpose: String = "ctrl+t", Kind::Text, "Swap two characters", "交换两个字符";
}}
