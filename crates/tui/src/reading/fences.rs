//! Fenced code in Markdown source.

#[derive(Clone)]
pub struct Fence {
    /// The line that opened it.
    pub opening: String,
    /// Bytes of indentation, quote marks and list marker before the fence.
    margin: usize,
    mark: char,
    length: usize,
}

pub struct CodeBlock {
    pub language: String,
    pub code: String,
}

impl Fence {
    /// The fence that is open after `line`.
    pub fn after(open: Option<Self>, line: &str) -> Option<Self> {
        match open {
            Some(fence) => (!fence.is_closed_by(line)).then_some(fence),
            None => Self::opened_by(line),
        }
    }

    fn opened_by(line: &str) -> Option<Self> {
        let text = line.trim_start_matches(|c: char| c.is_ascii_digit() || " \t>-*+.)".contains(c));
        let mark = text.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
        let info = text.trim_start_matches(mark);
        let (margin, length) = (line.len() - text.len(), text.len() - info.len());
        (length >= 3 && !info.contains('`')).then(|| Self { opening: line.to_owned(), margin, mark, length })
    }

    fn is_closed_by(&self, line: &str) -> bool {
        let inside = self.inside(line);
        let text = inside.trim();
        text.len() >= self.length && text.chars().all(|c| c == self.mark) && !inside.starts_with("    ")
    }

    /// `line` without the margin of the list or quote that holds the block.
    fn inside<'a>(&self, line: &'a str) -> &'a str {
        let margin = self.opening[..self.margin].bytes().zip(line.bytes());
        &line[margin.take_while(|(opening, byte)| *byte == b' ' || byte == opening).count()..]
    }
}

pub fn code_blocks(markdown: &str) -> Vec<CodeBlock> {
    let (mut blocks, mut open) = (Vec::new(), None::<Fence>);
    for line in markdown.lines() {
        let was_open = open.is_some();
        open = Fence::after(open, line);
        match (&open, blocks.last_mut()) {
            (Some(fence), Some(CodeBlock { code, .. })) if was_open => code.extend([fence.inside(line), "\n"]),
            (Some(fence), _) => {
                let language = line[fence.margin + fence.length..].trim().to_owned();
                blocks.push(CodeBlock { language, code: String::new() });
            }
            (None, _) => {}
        }
    }
    // A last line break would run a command as soon as it is pasted.
    for block in &mut blocks {
        block.code.pop();
    }
    blocks.retain(|block| !block.code.trim().is_empty());
    blocks
}

/// `text` in a fence that nothing in it can close.
pub fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest + 1).max(3));
    format!("{fence}{language}\n{}\n{fence}", text.trim_end_matches('\n'))
}

/// `markdown` with the fence closed that it was cut off in, if it was.
pub fn closed(markdown: &str) -> String {
    match markdown.lines().fold(None, Fence::after) {
        Some(Fence { opening, margin, mark, length }) => {
            let indent = opening[..margin].replace(|c: char| c != '>' && !c.is_whitespace(), " ");
            format!("{markdown}\n{indent}{}", mark.to_string().repeat(length))
        }
        None => markdown.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn codes(markdown: &str) -> Vec<String> {
        code_blocks(markdown).into_iter().map(|block| format!("{}:{}", block.language, block.code)).collect()
    }

    #[test]
    fn code_comes_out_as_it_would_be_typed() {
        let markdown = "1. Run\r\n   ```sh\r\n   cat <<EOF\r\n   \t> 一\r\n\r\n   EOF\r\n   ```\r\n\
                        ```inline``` is not one\n> ~~~\n> a\n>  b\n> ~~~\n````md\n```\n````\n```py\ncut off";
        assert_eq!(codes(markdown), ["sh:cat <<EOF\n\t> 一\n\nEOF", ":a\n b", "md:```", "py:cut off"]);
    }

    #[test]
    fn nothing_gets_out_of_a_fence() {
        let text = "```\n# heading\n`````\n~~~";
        assert_eq!(codes(&fenced("text", text)), [format!("text:{text}")]);
        assert_eq!(closed("- ````rust\n  fn"), "- ````rust\n  fn\n  ````");
    }
}
