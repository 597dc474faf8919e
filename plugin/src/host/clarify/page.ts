// `GET /clarify`: a page by itself on the public methods. It is the same for everyone, so nothing is ever put into it.

import { createHash } from 'node:crypto'
import type { RouteHandler } from '../web/routes'
import { script } from './page-script'

const SCRIPT = `(${script})()`

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.55 system-ui, sans-serif; --accent: #4176e6; --line: #8885 }
:root:lang(en) [lang=zh], :root:lang(zh) [lang=en], [hidden] { display: none !important }
body { max-width: 44rem; margin: 3rem auto; padding: 0 1rem }
h1 { margin: 0; font-size: 1.4rem }
h2 { margin: 1.6rem 0 .4rem; font-size: 1rem; overflow-wrap: anywhere }
fieldset { min-width: 0; margin: 0; padding: 0; border: 0 }
fieldset:disabled { opacity: .6 }
label { display: block; margin: .5rem 0 }
input[type=text], textarea, pre { box-sizing: border-box; width: 100%; margin: .2rem 0; padding: .5rem .7rem;
  border: 1px solid var(--line); border-radius: .5rem; background: none; font: inherit }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #8881 }
button { margin: .2rem .3rem .2rem 0; padding: .35rem 1rem; border: 1px solid var(--line); border-radius: .5rem;
  background: none; font: inherit; cursor: pointer }
button.main { border-color: var(--accent); background: var(--accent); color: white }
.quiet { opacity: .65 }
#error { color: #e5484d }
`

const say = (en: string, zh: string): string => `<span lang="en">${en}</span><span lang="zh">${zh}</span>`

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Clarify</title>
<style>${STYLE}</style>
<h1>${say('Clarify', '澄清')}</h1>
<p class="quiet">${say('Turns a vague draft into a request worth sending. This page never sends it.', '通过问答把模糊的草稿变成清楚的需求。本页面不会发送任何消息。')}</p>
<fieldset id="controls">
  <label>${say('ID of an open session', '已打开的会话 ID')}<input type="text" id="session" spellcheck="false"></label>
  <label>${say('Draft (optional)', '草稿（可选）')}<textarea id="seed" rows="3"></textarea></label>
  <button id="start">${say('Start', '开始')}</button>
  <section id="ask" hidden>
    <h2 id="question"></h2>
    <div id="options"></div>
    <label>${say('Or your own answer', '或者写下你的回答')}<textarea id="custom" rows="1"></textarea></label>
    <button id="answer" class="main">${say('Answer', '回答')}</button>
  </section>
  <section id="draft" hidden>
    <h2>${say('Draft', '草稿')}</h2>
    <div id="changes" class="quiet"></div>
    <pre id="preview"></pre>
    <button id="copy" hidden>${say('Copy', '复制')}</button>
  </section>
  <section id="review" hidden>
    <label>${say('A change that you want', '想要的修改')}<textarea id="feedback" rows="1"></textarea></label>
    <button id="refine">${say('Refine', '修改')}</button><button id="accept" class="main">${say('Accept', '采用')}</button>
  </section>
</fieldset>
<p id="error" role="alert"></p>
<p id="process" hidden>
  <button id="fetchDraft">${say('Reload', '刷新')}</button><button id="cancel">${say('Cancel', '取消')}</button>
  <span id="status" class="quiet" role="status"></span>
</p>
<script>${SCRIPT}</script>
`

const hash = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`

export const servePage: RouteHandler = ({ method }, response) => {
  if (method !== 'GET' && method !== 'HEAD') return void response.writeHead(405, { allow: 'GET, HEAD' }).end()
  const sources = `script-src ${hash(SCRIPT)}; style-src ${hash(STYLE)}; connect-src 'self'`
  response.writeHead(200, {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': `default-src 'none'; ${sources}; frame-ancestors 'none'`,
  })
  response.end(PAGE)
}
