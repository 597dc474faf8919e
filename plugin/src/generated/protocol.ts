// Generated from crates/protocol by its tests. Do not edit.

export const VERSION = 1
export const REQUEST_PREFIX = 'sotto-'
export const MAX_FRAME_BYTES = 67108864
export const FRAME_TOO_LARGE: Failure = {"category":"limit","code":"FRAME_TOO_LARGE","message":{"en":"A message is larger than the limit of 64 MiB.","zh":"消息超过了 64 MiB 的上限。"}}

export type Activity = { busy: Array<Busy>, waiting: Array<Waiting>, };
/**
 * The tool's value. The host logs it with the call, and cards are drawn from there.
 */
export type Advice = { 
/**
 * As the advisor wrote it.
 */
text: string, items: Array<AdviceItem>, 
/**
 * Where the answer departs from its format.
 */
issues: Array<string>, modelUsage: ModelUsage | null, jev: JevReport | null, 
/**
 * What the agent is told of Jev's check, ahead of the text.
 */
jevNote: string | null, };
export type AdviceItem = { tier: AdviceTier, title: string, framing: string, pitfalls: string, verificationTarget: string, };
export type AdviceTier = "high" | "mid" | "low";
export type AdvisorLog = { 
/**
 * Where in the log this turn starts.
 */
turn: number, 
/**
 * The names of the tools that earlier turns called.
 */
earlierTools: Array<string>, 
/**
 * This turn's calls, those made from code included.
 */
calls: Array<AdvisorLogCall>, };
export type AdvisorLogCall = { seq: number, id: string, name: string, };
export type AdvisorOffer = { enabled: boolean, 
/**
 * For the system prompt. It may be empty.
 */
guidance: string, 
/**
 * Tools after whose call the plugin should ask for the reminder.
 */
planningTools: Array<string>, };
export type AllowSubagentModels = { routes: Array<Route>, };
/**
 * A question, or the nearest to it that the session has.
 */
export type Anchor = "last" | { "turn": number } | { "seq": number };
export type Annotation = { 
/**
 * Its suspect's, if it has one.
 */
id: string, severity: Severity, title: string, block: string, 
/**
 * The words that it is about, exactly as the reply has them. Absent for something that the reply leaves out.
 */
anchor: string | null, passage: Passage, comment: string, evidence: Array<Citation>, 
/**
 * No attempt to refute it has ended.
 */
provisional: boolean, };
export type AnnotationIntent = "pending" | "planned" | "rejected";
export type Answer = { id: string, selected: Array<string>, custom: string | null, };
export type AnswerOrigin = "original" | "edited" | "regenerated";
export type AnswerState = "answered" | "answering" | "stopped";
export type Answered = { text: string, route: Route, };
export type Approval = { tool: Tool, 
/**
 * The call's other arguments, so that nothing is approved unseen.
 */
arguments: Array<[string, string]>, 
/**
 * The sandbox mode that this one call asks for.
 */
permission: string | null, reason: { en: string, zh: string }, };
export type ArchiveSession = { session: SessionId, };
/**
 * Asks for one explanation. Its text streams to whoever follows [`WatchLearning`].
 */
export type AskLesson = { requestId: string, session: SessionId | null, 
/**
 * What follows `/explain`: a request, `--selection TEXT`, `--answer TURN REQUEST` or `--again ID`.
 */
line: string, };
export type AskedQuestion = { seq: number, turn: number, text: string, attachments: Array<string>, 
/**
 * A limit of the check that the user should know.
 */
caveat: { en: string, zh: string } | null, };
/**
 * Keeps the host up for as long as a page is open.
 */
export type Attend = Record<symbol, never>;
/**
 * Returns when the host is being ended on purpose. With no renewal, it should stay down until the user needs it.
 *
 * A client that has this open promises to reconnect, so its being there does not put off a renewal.
 */
export type AwaitStop = Record<symbol, never>;
export type Body = { "prompt": { text: string, attachments: Array<string>, requestId: string | null, } } | { "reasoning": string } | { "reply": string } | { "tool": Tool } | { "todos": Array<Todo> } | { "goal": { objective: string | null, phase: string | null, } } | { "subagent": { label: string, } } | { "notice": string } | { "command": { line: string, output: string, failed: boolean, } } | { "compaction": { summary: string | null, tokens: number | null, error: string | null, } } | { "retry": { attempt: number, limit: number | null, delayMs: number, reason: string, } } | { "turnEnd": Ending };
export type BranchAnswer = { id: number, question: BranchQuestion, origin: AnswerOrigin, 
/**
 * The one being read.
 */
chosen: boolean, 
/**
 * It is in the session that was asked about.
 */
here: boolean, };
export type BranchAnswerBody = { question: string, reply: string, 
/**
 * What its turn did to the workspace, if that was recorded.
 */
files: Array<ChangedFile> | null, };
export type BranchNode = { question: BranchQuestion, 
/**
 * Its number in the session that was asked about, if it is there.
 */
turn: number | null, 
/**
 * False for one that only the full tree has.
 */
leadsHere: boolean, 
/**
 * The host's ids of the replies that end its turns.
 */
replyIds: Array<string>, 
/**
 * The tools that rule out asking it again, there being no checkpoint.
 */
blockers: Array<string>, 
/**
 * The original first. Empty until it has been asked again.
 */
answers: Array<BranchAnswer>, };
export type BranchQuestion = { session: SessionId, seq: number, 
/**
 * The host's id for it, which a fork keeps.
 */
message: string, askedAt: number, 
/**
 * Cut if it is very long.
 */
text: string, 
/**
 * The start of its answer.
 */
reply: string, state: AnswerState, };
export type BranchTree = { 
/**
 * Newest first.
 */
nodes: Array<BranchNode>, 
/**
 * `most` may have left some out.
 */
hasEarlier: boolean, 
/**
 * Nothing can be asked again meanwhile.
 */
running: boolean, 
/**
 * A restore has been made in the session's folder.
 */
canUndo: boolean, 
/**
 * Why the folder is not being recorded.
 */
unrecorded: { en: string, zh: string } | null, };
export type Btw = { session: SessionId, question: string, 
/**
 * What this follows up on, oldest first. Only the client has it, since nothing is stored.
 */
earlier: Array<BtwExchange>, };
export type BtwExchange = { question: string, answer: string, };
/**
 * The file that a process of Sotto was started from, as it was then.
 */
export type Build = { version: string, program: string, bytes: number, 
/**
 * Milliseconds since the Unix epoch.
 */
modified: number, };
/**
 * A session with a turn or a job running, its subagents' included.
 */
export type Busy = { session: SessionId, jobs: number, 
/**
 * One of our clients prompted it last and has not detached.
 */
attended: boolean, };
export type CalledTool = { name: string, 
/**
 * The file that its arguments name, made absolute.
 */
path: string | null, 
/**
 * The start of the command that they name.
 */
command: string | null, };
export type Cancel = { session: SessionId, 
/**
 * Also stop its jobs and subagents, and the turn that their ending wakes.
 */
everything: boolean, };
/**
 * Returns once the call has ended. One that had already ended is reported as it did.
 */
export type CancelSideCall = { callId: string, };
export type Candidate = { 
/**
 * Relative to the folder, or starting as the query does. A folder's has no `/` at its end.
 */
path: string, isFolder: boolean, 
/**
 * The byte offset in `path` of each character that matched, in order.
 */
matched: Array<number>, };
export type Card = { "command": { output: string, exitCode: number | null, signal: string | null, } } | { "diff": Array<FileChange> } | { "read": { firstLine: number, lines: number, totalLines: number, } } | { "search": { total: number, hits: Array<Hit>, } } | { "web": Array<Hit> } | { "advice": Advice } | { "text": string };
export type Category = "quota" | "context_window" | "aborted" | "conflict" | "limit" | "unavailable" | "error";
/**
 * Streams the package manager's latest line. Cancelling undoes an installation that is still fetching.
 */
export type ChangePlugin = { "install": string } | { "remove": string };
export type ChangedBy = "others" | "moved" | "both" | "agent";
export type ChangedFile = { 
/**
 * Within the workspace. A folder's ends in a slash.
 */
path: string, fate: FileFate, by: ChangedBy, 
/**
 * Such as `644 → 755`.
 */
permissions: string | null, 
/**
 * Absent for what is not text, or too long to show.
 */
texts: ChangedTexts | null, };
export type ChangedTexts = { old: string, new: string, };
export type Check = Record<symbol, never>;
/**
 * The checks of sending, made ahead of it.
 */
export type CheckImages = { session: SessionId | null, images: Array<Image>, };
/**
 * What the user must decide on before the question at `seq` is asked again, if anything.
 */
export type CheckReask = { session: SessionId, seq: number, };
/**
 * Fails, with the remedy, if shell commands cannot be confined.
 */
export type CheckSandbox = Record<symbol, never>;
/**
 * Fails, with the reason, if `sotto.db` cannot be used.
 */
export type CheckStore = Record<symbol, never>;
/**
 * The plugin reads the file, since a message's images together may be larger than a frame.
 */
export type CheckedImage = { name: string, path: string, mediaType: string, };
export type CheckpointNotice = { 
/**
 * With none, it is for whoever is there.
 */
session: SessionId | null, message: { en: string, zh: string }, };
export type Choice = { label: string, description: string | null, };
export type ChooseBranchAnswer = { id: number, };
/**
 * Returns once the host has saved the choice. With no effort, none is kept from the model before.
 */
export type ChooseModel = { route: Route, session: SessionId | null, asDefault: boolean, };
export type ChoosePreset = { session: SessionId, id: string, };
export type Citation = { 
/**
 * The receipt's.
 */
id: string, 
/**
 * Such as `src/a.rs:12` or `bash`.
 */
place: string, quote: string, };
export type CitedEvidence = { id: string, kind: EvidenceKind, origin: string, path: string | null, startLine: number | null, endLine: number | null, content: string, contentSha256: string, truncated: boolean, 
/**
 * In Unix milliseconds.
 */
observedAt: number | null, capturedAt: number, 
/**
 * Where the file was on disk.
 */
file: string | null, };
/**
 * Returns once the process has taken the action. What comes of it goes to those who follow.
 */
export type ClarifyAct = { process: string, action: ClarifyAction, };
/**
 * An answer to a question whose draft is still being written waits for that draft.
 */
export type ClarifyAction = { "choose": { question: string, options: Array<number>, } } | { "say": { question: string, text: string, } } | { "refine": { version: string, feedback: string, } } | { "back": { version: string, } } | "retry" | { "accept": { version: string, } } | "cancel";
/**
 * What the session's model would see.
 */
export type ClarifyContext = { 
/**
 * A digest of the system text, the tools and the messages.
 */
version: string, 
/**
 * The agent has made no request yet.
 */
blank: boolean, turnRunning: boolean, 
/**
 * The ids of the newest messages of three kinds.
 */
lastPrompt: string | null, lastCompaction: string | null, lastRecall: string | null, };
export type ClarifyInput = { 
/**
 * The question that it answers. Without one it is feedback on the draft.
 */
question: string | null, text: string, 
/**
 * In the user's own words, and not those of an option.
 */
typed: boolean, };
export type ClarifyQuestion = { id: string, text: string, 
/**
 * The first is the recommended one.
 */
options: Array<string>, multiple: boolean, 
/**
 * So many came before it that reviewing the draft is the default.
 */
optional: boolean, };
/**
 * Follows the session's unfinished process, if it has one.
 */
export type ClarifyRejoin = { session: SessionId, };
export type ClarifyRound = { version: string, 
/**
 * What it responds to. The first round has only the seed.
 */
input: ClarifyInput | null, question: ClarifyQuestion | null, draft: string, changes: Array<string>, };
/**
 * Starts a process, which cancels the session's earlier one, and follows it until it ends.
 *
 * With the `rounds` and `input` of a process that has ended, it goes on from there. So it does, given only the seed,
 * if the session has a process with that seed which was left unfinished.
 */
export type ClarifyStart = { 
/**
 * With none, it is as in a blank session on the host's default model.
 */
session: SessionId | null, seed: string, rounds: Array<ClarifyRound>, input: ClarifyInput | null, };
export type ClarifyState = { process: string, route: Route, status: ClarifyStatus, seed: string, 
/**
 * Oldest first. Each has passed the checks.
 */
rounds: Array<ClarifyRound>, 
/**
 * What the user said last, until its round arrives.
 */
input: ClarifyInput | null, writing: ClarifyWriting | null, 
/**
 * Why the last attempt at a round failed.
 */
failure: Failure | null, 
/**
 * That failure will repeat until the model, a key or a setting changes.
 */
needsSetup: boolean, };
export type ClarifyStatus = "running" | "complete" | "cancelled" | { "stale": { reason: string, message: { en: string, zh: string }, } };
export type ClarifyUpdate = { "state": ClarifyState } | { "more": string };
/**
 * One request of the public `clarify.wire/1`. The result is its wrapper, which also carries its errors.
 */
export type ClarifyWire = { method: ClarifyWireMethod, args: Raw, };
export type ClarifyWireMethod = "start" | "answer" | "refine" | "accept" | "fetchDraft" | "cancel";
/**
 * A round as far as it has come. Nothing in it has been checked.
 */
export type ClarifyWriting = { question: ClarifyQuestion | null, draft: string, };
export type ClearJevKey = Record<symbol, never>;
export type CompareWords = { old: string, new: string, };
/**
 * The paths that best match what has been typed, best first. A place that cannot be read has none.
 */
export type Complete = { folder: string, 
/**
 * Matched fuzzily against everything under the folder. If it is empty or ends in `/`, that folder's entries are
 * listed. If it starts with `/`, `~/` or `../`, its last part is matched against the entries of that place.
 */
query: string, limit: number, };
export type CompletedTurn = { session: SessionId, turn: number, };
/**
 * Text for the composer. Nothing is sent or marked.
 */
export type ComposeFeedback = { review: string, annotations: Array<string>, draft: string, };
/**
 * A failure's English message is written for the agent.
 */
export type ConsultAdvisor = { session: SessionId, 
/**
 * The session that it works for, whose provider and budget are used. Only a subagent's differs.
 */
root: SessionId, callId: string, 
/**
 * As the model wrote them.
 */
arguments: Raw, 
/**
 * Absent if it cannot be read.
 */
log: AdvisorLog | null, };
export type Context = { used: number, window: number, };
/**
 * Replaces an inference with the user's own words. A blank text removes it.
 */
export type CorrectInference = { id: string, text: string, };
export type Coverage = "complete" | "partial" | "not-verified";
export type Create = { folder: string, };
export type DayUsage = { date: string, tokens: Tokens, };
/**
 * The first answer from any client settles the decision; later ones have no effect.
 */
export type Decide = { id: string, verdict: Verdict, };
export type Decision = { id: string, request: Request, };
export type Defaults = { route: Route, preset: string | null, permission: string | null, };
/**
 * Its session is archived, and stays on disk.
 */
export type DeleteBranch = { id: number, };
export type DescribeModel = { provider: string, model: string, };
/**
 * Lets the session work on with no client following it.
 */
export type Detach = { session: SessionId, };
/**
 * Lists the models of an OpenAI-compatible endpoint.
 */
export type Discover = { baseUrl: string, key: string, };
export type DiscoverModels = { baseUrl: string, key: string, };
export type DraftPurpose = { "request": string } | { "rephrase": number };
export type Ending = "completed" | "interrupted" | "cutOff" | "crashed" | { "failed": Failure } | { "other": string };
export type Endpoint = { baseUrl: string, model: string, };
export type Entry = { id: number, 
/**
 * It will not change again.
 */
done: boolean, body: Body, };
export type Event = { seq: number, kind: string, data: Raw, 
/**
 * How the tool wants its call or result shown.
 */
card: Raw | null, };
export type EvidenceKind = "source" | "search" | "listing" | "toolOutput" | "hostFact" | "directory" | "replyCode";
export type Exchange = { question: string, attachments: Array<string>, reply: string, 
/**
 * The last event that a fork made for this question keeps.
 */
cut: number | null, planning: boolean, directory: string, 
/**
 * From its turn to the end of the session.
 */
calls: Array<CalledTool>, };
export type ExecuteCommand = { session: SessionId, line: string, images: Array<CheckedImage>, environment: { [key in string]: string }, };
export type Exit = Record<symbol, never>;
/**
 * Streams the file in pieces.
 */
export type ExportLessons = { format: LessonFormat, };
/**
 * Writes the host's own archive of a session and its subagents to `path`, which must not exist.
 */
export type ExportZip = { session: SessionId, path: string, };
/**
 * What the host derives from a session's log.
 */
export type Facts = { title: string | null, folder: string | null, 
/**
 * The route of the next request, if the session has one of its own.
 */
route: Route | null, preset: string | null, planning: boolean, permission: string | null, context: Context | null, tokens: Tokens, queue: Array<Queued>, };
/**
 * `category` and `code` are for programs; `message` tells the user what happened and what to do.
 */
export type Failure = { category: Category, code: string, message: { en: string, zh: string }, };
export type Feature = "advisor" | "approvals" | "branches" | "btw" | "clarify" | "commands" | "conversation" | "explain" | "export" | "history" | "idleExit" | "images" | "jev" | "jobs" | "library" | "login" | "models" | "page" | "permissions" | "plugins" | "presets" | "queue" | "review" | "rewrite" | "settings" | "shell" | "sideCalls" | "usage";
export type Feedback = { text: string, 
/**
 * The same without the annotations that the draft holds already. Absent if it holds them all.
 */
addition: string | null, };
export type FileChange = { path: string, 
/**
 * Absent for a new file.
 */
oldText: string | null, newText: string, };
/**
 * Each says what the user saw. If that is no longer so, the failure is [`FILES_CHANGED`].
 */
export type FileChoice = "nothingDiffered" | { "keep": { note: string | null, } } | { "restore": { token: string, force: boolean, } };
export type FileFate = "added" | "modified" | "removed";
export type FilePreview = { 
/**
 * What no restore takes back.
 */
irreversible: Array<{ en: string, zh: string }>, 
/**
 * From what is there now to what a restore would leave. Those of others come first.
 */
files: Array<ChangedFile>, 
/**
 * How many more there are than are listed.
 */
unlisted: number, 
/**
 * How many of them it takes `force` to overwrite.
 */
foreign: number, 
/**
 * Stands for exactly these changes.
 */
token: string, 
/**
 * The line that is added to the message if the files are kept.
 */
note: string | null, 
/**
 * The line that is added if they are restored, for those that still differ then.
 */
restoreNote: string | null, };
/**
 * The nearest entry from `from` on that matches. At the session's edge the search goes on from the other one.
 */
export type FindEntry = { session: SessionId, query: string, from: number, backwards: boolean, };
/**
 * The number of the turn that holds an entry.
 */
export type FindLessonTurn = { session: SessionId, entry: number, };
/**
 * The models that `name` could mean, which is all of them if it is empty. Fails if none of them offers `effort`.
 */
export type FindModels = { name: string, effort: string | null, };
/**
 * The sessions that have a turn, newest first, as the index has them now. See `RefreshIndex`.
 */
export type FindSessions = { filter: SessionFilter | null, 
/**
 * The folder whose sessions come first.
 */
first: string | null, most: number | null, };
export type Finish = "stop" | "maxTokens" | { "error": { code: string, message: string, retryAfterMs: number | null, } };
/**
 * Streams batches of updates until it is cancelled. The first batch is the recent transcript and the status.
 */
export type Follow = { session: SessionId, 
/**
 * A person is there to take decisions.
 */
canAnswer: boolean, 
/**
 * The host reads all of a session's log before it gives any. With this, a batch with no status may come ahead of the
 * first: the end of a long session as it was last seen, which is not sent again.
 */
early: boolean, };
/**
 * Streams a job's state now and after each change, until it ends. The agent's own reading is not affected.
 */
export type FollowJob = { id: string, owner: SessionId, };
/**
 * Streams a review as it changes, and returns it once it has ended.
 */
export type FollowReview = { id: string, };
export type FollowSession = { session: SessionId, };
/**
 * Erases one topic, or with none everything.
 */
export type ForgetLearning = { topicKey: string | null, };
export type Fork = { session: SessionId, };
export type Frame = { "caughtUp": { truncated: boolean, } } | { "event": Event } | { "text": string } | { "reasoning": string } | { "preparing": string } | { "facts": Facts } | { "awake": { compacts: boolean, } } | { "unwritable": Failure };
export type Gap = { name: string, features: Array<Feature>, };
/**
 * One model request that no session records.
 */
export type Generate = { route: Route, maxTokens: number, prefix: Prefix, 
/**
 * The tokens that the window leaves for a conversation. Past that, its oldest messages go and the model is told.
 */
prefixRoom: number | null, messages: Array<Message>, };
export type Generated = { finish: Finish, message: Raw, toolCalls: Array<RequestedCall>, };
/**
 * Sending the same `request_id` again has no effect, here and in the two requests below.
 */
export type GiveLessonFeedback = { requestId: string, id: number, 
/**
 * [`LessonCard::newest`] as the user saw it.
 */
seen: number, feedback: LessonFeedback, };
/**
 * Asks a host that Sotto started to exit as soon as it is idle, which ends the connection. It streams an item if it
 * is in use now. Any other host refuses.
 */
export type GiveWay = Record<symbol, never>;
/**
 * Returns once the host has finished starting.
 */
export type Greet = { protocol: number, };
export type HasJevCredential = { name: string, };
/**
 * A session that is awake in this host, so that no other can write it.
 */
export type HeldSession = { origin: SessionOrigin, 
/**
 * In events.
 */
length: number, };
/**
 * The first request of every connection.
 */
export type Hello = { protocol: number, build: Build | null, 
/**
 * The shell commands of the sessions that this client prompts run in it, less its secrets.
 */
environment: { [key in string]: string }, };
/**
 * Where something was found (a path, `path:line` or a URL), and what.
 */
export type Hit = { place: string, text: string, };
export type Holdings = { sessions: Array<HeldSession>, 
/**
 * The folder that the host stores sessions in, if it uses one.
 */
root: string | null, };
export type HostInfo = { version: string, pid: number, 
/**
 * Services, and members of them, that the plugin uses and this host lacks.
 */
missing: Array<Gap>, 
/**
 * Names and routes of ours that another plugin has.
 */
yielded: Array<string>, };
export type HostRequest = { "approval": { tool: string, arguments: string, card: Raw | null, reason: string, reasonZh: string, } } | { "questions": Array<Question> };
/**
 * An image file on this machine. It is checked against the host's limits and the model before anything is sent.
 */
export type Image = { name: string, path: string, };
export type ImageLimits = { modelTakesImages: boolean, maxImageBytes: number, maxImagesPerMessage: number, maxMessageImageBytes: number, maxImagePixels: number, maxImageDimension: number, mediaTypes: Array<string>, };
/**
 * Over all pages, whatever the filter. `all` and `unfinished` count reviews, and the others annotations.
 */
export type InboxCounts = { all: number, pending: number, planned: number, rejected: number, unfinished: number, };
export type InboxFilter = "all" | "pending" | "planned" | "rejected" | "unfinished";
export type InboxPage = { 
/**
 * Without suspects, citations or any other text of the evidence.
 */
reviews: Array<KeptReview>, page: number, pages: number, counts: InboxCounts, };
export type IndexProgress = { done: number, total: number, };
/**
 * One thing that Explain holds about the user.
 */
export type Inference = { id: string, about: { en: string, zh: string }, text: { en: string, zh: string }, 
/**
 * The user wrote it, so it outranks what a model infers and is never summarised away.
 */
stated: boolean, };
/**
 * Cancels the running turn.
 */
export type Interrupt = { session: SessionId, };
/**
 * Whether the host has the session. Its log is not read.
 */
export type IsStored = { session: SessionId, };
export type JevCheck = { id: string, 
/**
 * The reply's words, or the title of an item of advice.
 */
claim: string, evidenceRefs: Array<string>, 
/**
 * Whether Jev and the critic differ. Absent where either has no opinion.
 */
disagreement: boolean | null, } & ({ "status": "completed", relation: JevRelation, confidence: number, probabilities: JevProbabilities, } | { "status": "skipped", reason: JevReason, });
/**
 * Each endpoint has its own key, so a new address is never sent an old one. No method returns a key.
 */
export type JevKey = { endpoint: string, state: JevKeyState, };
export type JevKeyState = "saved" | "borrowed" | "missing";
export type JevPosted = { "answered": string } | { "failed": JevReason };
export type JevProbabilities = { supports: number, contradicts: number, insufficient: number, };
export type JevReason = "no-exact-claim" | "sensitive-input" | "no-source-evidence" | "limited-evidence" | "input-too-large" | "disabled" | "no-eligible-claims" | "invalid-config" | "missing-key" | "time-unavailable" | "cancelled" | "timeout" | "http-error" | "invalid-response" | "transport-error";
export type JevRelation = "supports" | "contradicts" | "insufficient";
export type JevReport = { 
/**
 * Always `shadow`: nothing depends on the result.
 */
mode: string, 
/**
 * `provided-context` for advice, which is compared with nothing else.
 */
scope: string | null, status: JevStatus, 
/**
 * Why no check was completed.
 */
reason: JevReason | null, requestedModel: string, model: string | null, requestCount: number, elapsedMs: number, 
/**
 * Items past the most that one request may have.
 */
omittedChecks: number, usage: JevUsage | null, checks: Array<JevCheck>, };
export type JevStatus = "completed" | "partial" | "skipped" | "error" | "cancelled";
export type JevUsage = { inputTokens: number, outputTokens: number, };
export type JobHandle = { "job": { id: string, owner: SessionId, } } | { "subagent": { id: SessionId, parent: SessionId, } };
export type JobInfo = { handle: JobHandle, 
/**
 * The host's word for it, such as `bash` or `workflow`.
 */
kind: string, label: string, state: JobState, 
/**
 * Progress or outcome, if the job reports any.
 */
detail: string | null, };
export type JobReport = { job: JobInfo, 
/**
 * The end of its output, raw.
 */
tail: string, truncated: boolean, };
export type JobState = "running" | "stopping" | "unknown" | "failed" | "killed" | "completed" | "ended";
/**
 * A review with what the user has decided about it.
 */
export type KeptReview = { id: string, session: SessionId, messageId: string, 
/**
 * The reply's place in the host's log.
 */
messageSeq: number, 
/**
 * Absent if the record is damaged.
 */
review: Review | null, triage: Triage, };
export type LearningNews = { "changed": { enabled: boolean, waiting: number, } } | { "writing": LessonDraft | null };
export type LearningState = "disabled" | "ready" | "failed";
/**
 * Times are milliseconds since the Unix epoch.
 */
export type LearningStatus = { enabled: boolean, state: LearningState, 
/**
 * Absent while each session's own model is used.
 */
route: Route | null, contextWindow: number | null, 
/**
 * The share of that window that a request fills before its turn is added.
 */
contextPressure: number | null, active: number, candidates: number, budgetUsed: number, budgetLimit: number, 
/**
 * Given while the budget is spent.
 */
budgetResumesAt: number | null, lastActionAt: number | null, lastCompactionAt: number | null, 
/**
 * Why the state is `failed`, or else why work in the background last failed.
 */
failure: Failure | null, now: number, };
/**
 * All but the title are Markdown.
 */
export type Lesson = { title: string, what: string, why: string, pitfall: string, question: string, answer: string, };
/**
 * An explanation as it stands now.
 */
export type LessonCard = { id: number, topic: LessonTopic, 
/**
 * Absent if nobody asked for it.
 */
origin: LessonOrigin | null, source: LessonSource, state: LessonState, revision: number, lesson: Lesson, route: Route, 
/**
 * When this revision was written, in milliseconds since the Unix epoch.
 */
at: number, 
/**
 * Its other entries, oldest first: earlier revisions, feedback and reopenings.
 */
log: Array<ThreadEntry>, 
/**
 * The ordinal of its newest entry.
 */
newest: number, };
/**
 * An explanation that the user asked for, as far as it has been written.
 */
export type LessonDraft = { purpose: DraftPurpose, route: Route, lesson: Lesson, };
export type LessonFeedback = "understood" | { "notUnderstood": string } | "dismissed";
export type LessonFormat = "markdown" | "anki";
export type LessonOrigin = "manual" | "selection" | "answer";
export type LessonPage = { active: Array<LessonCard>, 
/**
 * Those whose recall question is due, the longest overdue first.
 */
due: Array<LessonCard>, 
/**
 * Newest first.
 */
cards: Array<LessonCard>, more: boolean, };
export type LessonSource = { session: SessionId | null, 
/**
 * 0 if it came from no turn.
 */
turn: number, 
/**
 * The message, by its place in the host's log and in our transcript.
 */
seq: number | null, entry: number | null, };
export type LessonState = "waiting" | "rephrasing" | { "rephraseFailed": Failure } | "understood" | "dismissed";
export type LessonTopic = { key: string, title: string, mastered: boolean, revision: number, };
/**
 * A session's latest advice, newest first.
 */
export type ListAdvice = { session: SessionId, };
/**
 * Streams the jobs and subagents of a session and of its subagents, running ones first, now and after each change.
 */
export type ListJobs = { session: SessionId, };
/**
 * What can follow a slash in the session, or in a new one in `folder`.
 */
export type ListOffers = { session: SessionId | null, folder: string, };
export type ListOptimizerModels = Record<symbol, never>;
export type ListPermissions = Record<symbol, never>;
/**
 * The user's own plugins first.
 */
export type ListPlugins = Record<symbol, never>;
/**
 * Fails if `session` can no longer change its preset.
 */
export type ListPresets = { session: SessionId | null, };
/**
 * Newest first. With no session, all sessions' reviews.
 */
export type ListReviews = { session: SessionId | null, filter: InboxFilter, 
/**
 * From 0. One past the end gives the last page.
 */
page: number, };
/**
 * Slow: the host opens every session.
 */
export type ListStored = Record<symbol, never>;
export type ListedSession = { id: SessionId, title: string | null, folder: string | null, 
/**
 * Of the last prompt, in milliseconds since the Unix epoch.
 */
updatedAt: number, running: boolean, archived: boolean, 
/**
 * The host's reason.
 */
unreadable: string | null, hit: SearchHit | null, };
export type LogMark = { seq: number, kind: string, messageId: string | null, 
/**
 * Who a message is from.
 */
source: string | null, 
/**
 * The goal that a message drives.
 */
goal: string | null, hasText: boolean, 
/**
 * It stands in for earlier events in what the model sees.
 */
replaces: boolean, };
export type LogOutline = { 
/**
 * Where the session began.
 */
folder: string | null, 
/**
 * Its prompts come from another agent.
 */
subagent: boolean, marks: Array<LogMark>, };
export type LogPlace = "end" | { "replyFrom": number } | { "reply": string };
export type LoggedEvent = { seq: number, kind: string, 
/**
 * In Unix milliseconds.
 */
time: number, data: Raw, };
/**
 * Stores a credential through the host and makes its provider the default.
 */
export type Login = { key: string, 
/**
 * Absent for DeepSeek itself.
 */
endpoint: Endpoint | null, 
/**
 * A session to move to that provider.
 */
session: SessionId | null, };
export type MarkAnnotation = { review: string, reviewFingerprint: string, expectedRevision: number, annotation: string, intent: AnnotationIntent, };
export type Message = { "user": string } | { "assistant": Raw } | { "toolResult": { callId: string, text: string, isError: boolean, } };
export type ModelInfo = { efforts: Array<string>, defaultEffort: string | null, maxTokens: number | null, contextWindow: number | null, };
export type ModelOffer = { 
/**
 * With the effort that the model uses when none is chosen.
 */
route: Route, efforts: Array<string>, takesImages: boolean, contextWindow: number | null, };
/**
 * Saved with a result, so later settings never change it.
 */
export type ModelUsage = { requested: Route, 
/**
 * The routes that answered.
 */
used: Array<Route>, };
export type Models = { offers: Array<ModelOffer>, unlisted: Array<UnlistedProvider>, };
/**
 * A session's title. It fails with `EXPLAIN_SOURCE_UNAVAILABLE` once the session has been deleted.
 */
export type NameLessonSource = { session: SessionId, };
export type NamedModel = { id: string, name: string, };
export type NamedProvider = { id: string, name: string, models: Array<NamedModel>, };
export type NewProvider = { id: string, credential: string, baseUrl: string, model: string, };
export type Offer = { name: string, description: string, kind: OfferKind, };
export type OfferKind = { "command": { takesInput: boolean, takesImages: boolean, } } | "skill";
/**
 * Takes the session out of the archive, and chooses the answer.
 */
export type OpenBranch = { session: SessionId, answer: number | null, };
/**
 * Switches the page on if it is off, and lists `folder` in it.
 */
export type OpenWeb = { 
/**
 * Any free one by default.
 */
port: number | null, folder: string, 
/**
 * The session that the page opens with.
 */
session: SessionId | null, };
export type Optimize = { 
/**
 * The request's body, unless it was too large to read.
 */
body: string | null, };
export type OptimizerReply = { status: number, body: Raw, };
/**
 * A question, with the turns that followed it until the next.
 */
export type OutlinedQuestion = { seq: number, message: string, askedAt: number, text: string, 
/**
 * As in [`TurnBegan`].
 */
turn: string, reply: string, 
/**
 * The host's reason for the end of its own turn.
 */
ending: string | null, replyIds: Array<string>, tools: Array<string>, };
/**
 * An anchor as a reader sees it, with some of its line on each side. With no anchor, `after` is how the block begins.
 */
export type Passage = { before: string, words: string, after: string, };
export type PermissionOffer = { id: string, description: string | null, reach: Reach, 
/**
 * Whether the agent asks for more when it needs it.
 */
asks: boolean, };
export type Piece = { "text": string } | { "reasoning": string } | { "usage": Reported };
export type PluginChanged = { name: string, needsRestart: boolean, warnings: Array<string>, };
export type PluginEntry = { name: string, version: string | null, origin: PluginOrigin, enabled: boolean, problem: string | null, };
export type PluginOrigin = "user" | "sotto" | "host";
/**
 * One request, with the named credential as its bearer token. A redirect is not followed.
 */
export type PostToJev = { url: string, credential: string, body: string, maxResponseBytes: number, };
export type Prefix = { "system": string } | { "conversation": SessionId } | { "tools": { system: string, tools: Array<ToolSpec>, } };
export type PresetOffer = { id: string, description: string | null, 
/**
 * Why it cannot be used.
 */
broken: string | null, };
/**
 * Gives nothing if the files are as wanted, or if a branch has no checkpoint.
 */
export type PreviewRestore = { target: RestoreTarget, };
/**
 * The beginnings of a session's last messages, oldest first.
 */
export type PreviewSession = { session: SessionId, };
/**
 * Looks for the events and the page's slots. Services are looked for at every start, and are in `HostInfo`.
 */
export type Probe = Record<symbol, never>;
export type ProbeHost = Record<symbol, never>;
export type ProbeSandbox = Record<symbol, never>;
/**
 * Each is absent if the host's list of them could not be read.
 */
export type Probed = { events: Array<Gap> | null, slots: Array<Gap> | null, };
export type Progress = { "attempt": Route } | { "text": string };
/**
 * Returns once the prompt is on disk. Sending the same `request_id` again has no effect.
 */
export type Prompt = { session: SessionId, requestId: string, text: string, images: Array<Image>, 
/**
 * Enter the running turn instead of waiting for its end.
 */
steer: boolean, };
export type Provider = { id: string, models: Array<string>, };
export type PurposeUsage = { purpose: string, calls: number, 
/**
 * Calls for which the provider reported no usage. They are not in `tokens`.
 */
unreported: number, tokens: Tokens, };
export type PutInArchive = { session: SessionId, };
export type Question = { id: string, text: string, 
/**
 * Markdown, such as a plan to review.
 */
detail: string | null, options: Array<Choice>, multiple: boolean, 
/**
 * For the review of a plan, the label of the option that approves it.
 */
approvesPlan: string | null, };
export type QuestionSent = { message: string, text: string, 
/**
 * Where relative paths start.
 */
directory: string, };
export type QueueChange = { "edit": string } | "steer" | "remove";
/**
 * A message that waits for its turn.
 */
export type Queued = { id: string, requestId: string | null, preview: string, 
/**
 * It enters the running turn at its next step.
 */
steering: boolean, 
/**
 * The host cannot edit such a message without dropping them.
 */
hasAttachments: boolean, };
/**
 * A value in the host's own shape. The engine reads what it knows of it and skips the rest.
 */
export type Raw = unknown;
/**
 * What the agent may change.
 */
export type Reach = "nothing" | "workspace" | "everything";
/**
 * Streams the whole session, oldest first.
 */
export type ReadAllEntries = { session: SessionId, };
/**
 * Refused if that question cannot be asked again.
 */
export type ReadAskedQuestion = { session: SessionId, which: WhichQuestion, };
export type ReadBranchAnswer = { id: number, };
export type ReadBranchTree = { session: SessionId, 
/**
 * Adds the questions of every linked conversation to those that lead to this one.
 */
full: boolean, 
/**
 * Only this many of the newest. Absent for all.
 */
most: number | null, };
/**
 * The providers that can answer now. DeepSeek is among them only with a key.
 */
export type ReadCatalog = Record<symbol, never>;
/**
 * Gives nothing for a session that is not live.
 */
export type ReadClarifyContext = { session: SessionId, wake: boolean, };
/**
 * The text that the file behind a piece of evidence has now. It is not evidence.
 */
export type ReadCurrentFile = { review: string, id: string, };
export type ReadDefaults = Record<symbol, never>;
/**
 * What a review cited, as it was then.
 */
export type ReadEvidence = { review: string, id: string, };
/**
 * The question at `seq` and its answer, uncut.
 */
export type ReadExchange = { session: SessionId, seq: number, };
/**
 * Reads a session's facts without waking it.
 */
export type ReadFacts = { session: SessionId, };
export type ReadHeld = Record<symbol, never>;
export type ReadImageLimits = { route: Route, };
export type ReadInferences = Record<symbol, never>;
export type ReadJevKey = Record<symbol, never>;
export type ReadLastReply = { session: SessionId, };
export type ReadLearningStatus = Record<symbol, never>;
export type ReadLesson = { id: number, };
/**
 * Without a query, `cards` are the closed explanations, and the first page brings the active and due ones too.
 */
export type ReadLessons = { 
/**
 * Words that must all occur, in any case.
 */
query: string, before: number | null, limit: number, };
/**
 * Marks every event of one turn, and those of some kinds before it.
 */
export type ReadLogOutline = { session: SessionId, turn: LogPlace, earlierKinds: Array<string>, };
export type ReadLoggedEvents = { session: SessionId, seqs: Array<number>, };
export type ReadModels = Record<symbol, never>;
export type ReadNamedCatalog = Record<symbol, never>;
/**
 * The agent's tool calls that have no result yet, and so are not part of the conversation's prefix.
 */
export type ReadOpenCalls = { session: SessionId, };
/**
 * A stretch of a session's questions. It does not wake the session.
 */
export type ReadOutline = { session: SessionId, around: Anchor, 
/**
 * How many questions on each side of that one. Absent for all.
 */
before: number | null, after: number | null, };
/**
 * Some entries next to `from`, itself included. There is at least one unless the session has none on that side.
 */
export type ReadPage = { session: SessionId, from: number, backwards: boolean, };
/**
 * The reminder for a turn that has made a plan and not been reminded, if it is due.
 */
export type ReadPlanReminder = { session: SessionId, turn: number, };
/**
 * The whole text of a queued message.
 */
export type ReadQueued = { session: SessionId, id: string, };
/**
 * Reads a session from the event `from` on, without waking it.
 */
export type ReadSaid = { session: SessionId, from: number, withText: boolean, };
export type ReadSessionMarks = Record<symbol, never>;
/**
 * The host's resident memory in MiB.
 */
export type ReadSize = Record<symbol, never>;
/**
 * Whether the session's last turn may have written without a checkpoint, for a client that does not stay to watch.
 */
export type ReadSkippedCheckpoint = { session: SessionId, };
/**
 * Streams the events from `before` places before `seq` to `after` places after it, widened to whole steps.
 */
export type ReadStretch = { session: SessionId, seq: number, before: number, after: number, };
/**
 * The models that an agent may give its subagents. With none, they use their parent's.
 */
export type ReadSubagentModels = Record<symbol, never>;
/**
 * Does not wake the session.
 */
export type ReadTurnSpans = { session: SessionId, };
/**
 * Usage of one session, or of all of them. For all, the index of sessions is first brought up to date.
 */
export type ReadUsage = { session: SessionId | null, };
export type ReadWebPort = Record<symbol, never>;
export type Readiness = { 
/**
 * Those that have what they need to answer.
 */
providers: Array<string>, 
/**
 * What a new session would start with.
 */
blank: Status, };
/**
 * Checks again and then sends. Once begun it is not cancelled, and if it fails no file has changed.
 */
export type Reask = { session: SessionId, seq: number, 
/**
 * Goes to a fork. With none, the question goes as it was to a session that remembers nothing.
 */
edited: string | null, files: FileChoice, inBrowser: boolean, };
export type Reasked = { session: SessionId, requestId: string, 
/**
 * As it was sent.
 */
text: string, 
/**
 * How many files were put back.
 */
restored: number, };
export type RecallTopic = { requestId: string, topicKey: string, topicRevision: number, remembered: boolean, };
/**
 * A tool has stopped waiting, so no recording of the folder that was under way `at` that time can be trusted.
 */
export type RecordingOvertaken = { folder: string, at: number, };
/**
 * Returns once the index has all that was there at the call. Progress is sent only if that takes a while.
 */
export type RefreshIndex = Record<symbol, never>;
export type RefutedFinding = { id: string, title: string, reason: string, };
/**
 * A client's request as the engine passes it on to the plugin.
 */
export type Relayed<M> = M;
/**
 * Ends [`Busy::attended`].
 */
export type Release = { session: SessionId, };
/**
 * Gives the title as the host saved it.
 */
export type RenameSession = { session: SessionId, title: string, };
/**
 * The client is to run `PROGRAM host start` in this environment, and connect again.
 */
export type Renewal = { program: string, 
/**
 * The old host's, whose keys and proxies the client may lack.
 */
environment: { [key in string]: string }, };
export type ReopenTopic = { requestId: string, topicKey: string, topicRevision: number, };
/**
 * A long reply goes ahead of its page in pieces, and is empty in the page. In one frame, it would be in the reader's
 * memory four times over.
 */
export type ReplyPiece = { id: number, text: string, };
/**
 * A bucket that the provider did not report is absent.
 */
export type Reported = { uncachedInput: number | null, output: number | null, cacheRead: number | null, cacheWrite: number | null, };
export type Request = { "approval": Approval } | { "questions": Array<Question> };
export type RequestContext = { mode: RequestMode, limited: boolean, reasons: Array<RequestLimit>, };
export type RequestLimit = "missing" | "replaced" | "truncated" | "attachments";
export type RequestMode = "current-turn" | "goal-continuation" | "missing";
export type RequestedCall = { id: string, name: string, 
/**
 * As the model wrote them, which may not be JSON.
 */
arguments: string, };
/**
 * Sends `text` with the attachments of the message at `seq` in `source`. Returns once its turn has taken it or ended.
 */
export type Resend = { session: SessionId, source: SessionId, seq: number, requestId: string, text: string, timeZone: string | null, 
/**
 * Absent for the browser, whose turns are the host's affair.
 */
environment: { [key in string]: string } | null, };
export type ResetIntents = { review: string, };
/**
 * Gives the number of files changed. Once begun it is not cancelled.
 */
export type RestoreFiles = { target: RestoreTarget, token: string, force: boolean, };
export type RestoreTarget = { "branch": SessionId } | { "undo": { session: SessionId, back: number, } };
/**
 * Finds a session and, if it is to be prompted, takes it out of the archive.
 */
export type Resume = { which: Which, unarchive: boolean, };
export type Review = { 
/**
 * The reply is the last entry of the transcript at or before this one.
 */
entry: number, 
/**
 * The first words of the reply.
 */
opening: string, 
/**
 * In Unix milliseconds.
 */
startedAt: number, elapsedMs: number, limitMs: number, status: ReviewStatus, 
/**
 * The one that it is in, or ended in.
 */
phase: ReviewPhase, coverage: Coverage, verdict: ReviewVerdict, summary: { en: string, zh: string }, 
/**
 * What the review did not see or could not use. They are shown wherever the summary is.
 */
notes: { en: string, zh: string }[], error: ReviewError | null, stats: ReviewStats, suspects: Array<SuspectRow>, annotations: Array<Annotation>, refuted: Array<RefutedFinding>, ignoredAnnotations: number, requestContext: RequestContext, modelUsage: ModelUsage, toolCalls: number, modelRequests: number, tokens: Tokens, 
/**
 * It changes nothing else here.
 */
jev: JevReport | null, };
export type ReviewError = { code: string, retryable: boolean, message: { en: string, zh: string }, };
export type ReviewPhase = "suspicion" | "verification" | "judgement" | "jev";
/**
 * `checked` is the sum of the others.
 */
export type ReviewStats = { checked: number, confirmed: number, excluded: number, unchecked: number, };
export type ReviewStatus = "running" | "sound" | "completed" | "incomplete" | "unverified" | "cancelled" | "error";
/**
 * `Pass` says only that no blocker was found. The status says how much that is worth.
 */
export type ReviewVerdict = "pass" | "changes";
export type Rewrite = { draft: string, 
/**
 * Chooses the model and the ledger to charge. The provider is not told.
 */
session: SessionId | null, 
/**
 * The conversation's model, for one that has no session yet.
 */
selected: Route | null, };
export type Rewritten = { text: string, changed: boolean, route: Route, };
export type Route = { provider: string, model: string, effort: string | null, };
/**
 * Runs one of the host's slash commands. Its outcome appears in the transcript.
 */
export type RunCommand = { session: SessionId, line: string, images: Array<Image>, };
export type Said = { seq: number, byUser: boolean, text: string, };
export type SaidPage = { origin: SessionOrigin, said: Array<Said>, hasTurn: boolean, title: string | null, promptedAt: number | null, 
/**
 * On the last page: what the agent has spent in the whole session, less what a fork copied.
 */
tokens: Tokens | null, 
/**
 * Where the next page starts, if there is one.
 */
next: number | null, };
export type SaveLogin = { key: string, provider: NewProvider | null, session: SessionId | null, };
/**
 * All or nothing.
 */
export type SaveSettings = { changes: Array<SettingChange>, };
export type SaveTitle = { session: SessionId, title: string, };
export type SavedAdvice = { id: number, 
/**
 * Its start.
 */
question: string, 
/**
 * Absent if the record is damaged.
 */
advice: Advice | null, };
/**
 * The last place in a session that has the text searched for.
 */
export type SearchHit = { 
/**
 * At or next to the message. None if only the title matches.
 */
entry: number | null, snippet: string, 
/**
 * Where the matches start and end in the snippet, in bytes.
 */
matches: Array<[number, number]>, };
export type SendPrompt = { session: SessionId, requestId: string, text: string, images: Array<CheckedImage>, steer: boolean, 
/**
 * An IANA name, so that the agent reads "tomorrow at nine" as the user does.
 */
timeZone: string | null, environment: { [key in string]: string }, };
export type ServeWeb = { port: number | null, folder: string, 
/**
 * Those of the folder that are listed under it, oldest first.
 */
sessions: Array<SessionId>, };
export type SessionFilter = { "fuzzy": string } | { "containing": string };
export type SessionId = string;
export type SessionMarks = { running: Array<SessionId>, archived: Array<SessionId>, };
export type SessionOrigin = { id: SessionId, folder: string | null, createdAt: number, subagent: boolean, };
export type SessionOutline = { 
/**
 * The folder that the session was made in, which bounds what its sandbox may write.
 */
folder: string | null, 
/**
 * A fork's source, and how many of its events came from there.
 */
parent: SessionId | null, inherited: number, 
/**
 * The turns among those events, as in [`TurnBegan`]. Given only with a stretch that has no limit `after`.
 */
inheritedTurns: Array<string>, running: boolean, 
/**
 * How many questions come before these, and how many the session has.
 */
earlier: number, total: number, questions: Array<OutlinedQuestion>, };
/**
 * A blank key keeps the one that is saved.
 */
export type SetJevKey = { key: string, };
export type SettingChange = { key: string, 
/**
 * The value that the user was shown. If it has changed since, the save is refused.
 */
from: string, 
/**
 * As it would be typed after `sotto config set`.
 */
to: string, };
export type SettingControl = { "kind": "switch" } | { "kind": "number" } | { "kind": "text" } | { "kind": "choice", choices: Array<string>, } | { "kind": "provider" } | { "kind": "model" } | { "kind": "effort" };
export type SettingField = { key: string, about: { en: string, zh: string }, control: SettingControl, value: string, default: string, };
export type SettingsForm = { tables: Array<SettingsTable>, 
/**
 * What is wrong in the file.
 */
problems: Array<{ en: string, zh: string }>, };
export type SettingsTable = { name: string, title: { en: string, zh: string }, fields: Array<SettingField>, };
export type Severity = "blocker" | "nit";
export type SideCallFailure = { category: Category, code: string, };
export type SideCallState = { callId: string, status: string, failure?: SideCallFailure, };
/**
 * The engine is waiting for its home. Until it says `host/hello`, calls to it should fail like this.
 */
export type StandBy = { why: Failure, };
/**
 * A session with the folder, preset and permission of `source`: its fork up to `cut`, or else a blank one.
 */
export type StartBranch = { source: SessionId, cut: number | null, };
/**
 * Gives the review's id. The review belongs to the engine and goes on if its client leaves.
 */
export type StartReview = { session: SessionId, reply: WhichReply, 
/**
 * A review of this reply that is running, ran to its end or settled anything will do, and none is started.
 */
reuse: boolean, };
export type Status = { running: boolean, 
/**
 * The tool whose call the model is writing.
 */
preparing: string | null, title: string | null, 
/**
 * Where the agent works now.
 */
folder: string | null, route: Route | null, preset: string | null, planning: boolean, permission: string | null, context: Context | null, 
/**
 * No compaction engine is mounted, so a full context ends the session.
 */
neverCompacts: boolean, tokens: Tokens, jobs: number, queue: Array<Queued>, decisions: Array<Decision>, 
/**
 * Some follower can answer them.
 */
answerable: boolean, 
/**
 * Why the session cannot be prompted, such as another host holding it.
 */
readOnly: Failure | null, };
/**
 * Cancels the running turn and stops the session's jobs and subagents.
 */
export type Stop = { session: SessionId, };
export type StopJob = { handle: JobHandle, };
export type StopReview = { id: string, };
/**
 * With no value, removes it.
 */
export type StoreJevCredential = { name: string, value: string | null, };
export type StoredSession = { origin: SessionOrigin, revision: string, };
/**
 * The events were those from `start` up to `end`, of the `total` in the log.
 */
export type Stretch = { title: string | null, start: number, end: number, total: number, };
export type SuspectOutcome = "defect" | "cleared" | "dismissed" | "unchecked";
export type SuspectRow = { id: string, suspect: string, block: string | null, status: SuspectStatus, outcome: SuspectOutcome, reason: { en: string, zh: string } | null, toolCalls: number, modelRequests: number, elapsedMs: number, evidenceRefs: Array<Citation>, };
export type SuspectStatus = "not-started" | "investigating" | "challenging" | "settled" | "unresolved" | "failed";
export type SwitchLearning = { on: boolean, };
/**
 * Streams the entries from `from` on, and their changes, while the session is awake.
 */
export type TailEntries = { session: SessionId, 
/**
 * Given for a subagent's session.
 */
parent: SessionId | null, from: number, };
/**
 * Waits until the session is awake, then follows it from the start of the step that holds `seq`.
 */
export type TailEvents = { session: SessionId, parent: SessionId | null, seq: number, };
/**
 * Tells of each interrupted restore that has been taken back, once.
 */
export type TakeRestoreNotices = Record<symbol, never>;
export type TakeUsageSnapshot = { sessionId: SessionId, };
export type ThreadEntry = { ordinal: number, at: number, event: ThreadEvent, };
export type ThreadEvent = { "explanation": { revision: number, lesson: Lesson, route: Route, } } | { "feedback": LessonFeedback } | "topicReopen";
export type Todo = { text: string, state: TodoState, };
export type TodoState = "pending" | "active" | "done";
/**
 * Four buckets that do not overlap.
 */
export type Tokens = { uncachedInputTokens: number, outputTokens: number, cacheReadTokens: number, cacheWriteTokens: number, };
export type Tool = { name: string, 
/**
 * For a shell command, the whole command.
 */
title: string, description: string | null, failed: boolean, card: Card, };
/**
 * How tools wait for the recording.
 */
export type ToolHold = { exempt: Array<string>, waitMs: number, };
/**
 * Times are in milliseconds since the Unix epoch.
 */
export type ToolRun = { call: CalledTool, 
/**
 * For a subagent's call, the session at the top.
 */
session: SessionId, 
/**
 * Where that session was made, and where the call was.
 */
folders: Array<string>, from: number, 
/**
 * Absent while it runs.
 */
to: number | null, };
export type ToolSpec = { name: string, description: string, 
/**
 * A JSON Schema.
 */
parameters: Raw, };
export type TranscriptPage = { title: string | null, 
/**
 * Oldest first.
 */
entries: Array<Entry>, 
/**
 * The session may go on before these entries, and after them.
 */
older: boolean, newer: boolean, };
export type Triage = { reviewFingerprint: string, revision: number, 
/**
 * By annotation. One that is not here is pending.
 */
intents: { [key in string]: AnnotationIntent }, 
/**
 * The saved intents were for other content. None is given or taken until [`ResetIntents`].
 */
fingerprintMismatch: boolean, };
/**
 * Returns once the workspace is recorded. The plugin cancels it if a tool has to go ahead first.
 */
export type TurnBegan = { session: SessionId, 
/**
 * The id of the turn's first message.
 */
turn: string, folder: string, };
export type TurnEnded = { session: SessionId, turn: string, folder: string, 
/**
 * In milliseconds since the Unix epoch.
 */
at: number, 
/**
 * Those of its subagents and of its code too.
 */
calls: Array<CalledTool>, 
/**
 * A tool went ahead of the recording.
 */
overtaken: boolean, 
/**
 * The tools of every session that ran at some time in the turn.
 */
runs: Array<ToolRun>, };
/**
 * A turn's events are those from `start` up to `end`.
 */
export type TurnSpan = { turn: number, start: number, end: number, 
/**
 * As the host names it. Absent while the turn runs.
 */
reason: string | null, 
/**
 * The last message in which the agent wrote some text.
 */
reply: number | null, };
export type TurnSpans = { folder: string | null, 
/**
 * Oldest first.
 */
turns: Array<TurnSpan>, };
export type Unarchive = { session: SessionId, };
/**
 * A provider whose models the host could not read.
 */
export type UnlistedProvider = { provider: string, error: string, };
export type Update = "truncated" | { "entry": Entry } | { "append": { id: number, text: string, done: boolean, } } | { "status": Status };
export type UpdateQueued = { session: SessionId, id: string, change: QueueChange, };
export type Usage = { 
/**
 * The agent loop, as the host counts it.
 */
official: Tokens, 
/**
 * Side calls.
 */
auxiliary: Tokens, combined: Tokens, purposes: Array<PurposeUsage>, 
/**
 * Side calls of the last fourteen days, oldest first.
 */
days: Array<DayUsage>, 
/**
 * The ids of the side calls in progress.
 */
running: Array<string>, };
/**
 * Clients show the figures only if all three flags are set.
 */
export type UsageCapability = { ok: boolean, reason?: string, 
/**
 * The host's count could be read.
 */
officialProjection: boolean, 
/**
 * The ledger could be read.
 */
domain: boolean, };
export type UsageSnapshot = { official: Tokens, auxiliary: Tokens, combined: Tokens, capability: UsageCapability, };
export type Verdict = "allow" | "reject" | { "answers": Array<Answer> };
export type Waiting = { id: string, session: SessionId, request: HostRequest, };
/**
 * Streams the whole [`Activity`] now and after each change.
 */
export type Watch = Record<symbol, never>;
/**
 * The offer now, and again whenever the settings change. There is none while they cannot be read.
 */
export type WatchAdvisorOffer = Record<symbol, never>;
/**
 * Streams the tree now and after each change. The session counts as being read, and so is not archived.
 */
export type WatchBranchTree = { session: SessionId, full: boolean, most: number | null, };
/**
 * Streams one for each session, the first time that its agent may have written without a checkpoint, and those of
 * [`TakeRestoreNotices`].
 */
export type WatchCheckpointNotices = Record<symbol, never>;
/**
 * Streams each turn that completes in a session that is not a subagent's.
 */
export type WatchCompletedTurns = Record<symbol, never>;
/**
 * Streams a session whenever it ends a turn or gets a title.
 */
export type WatchHeld = Record<symbol, never>;
/**
 * Streams the state now and after each change.
 */
export type WatchLearning = Record<symbol, never>;
/**
 * Streams the latest review of each of a session's replies, oldest first, and then each review that changes.
 */
export type WatchReviews = { session: SessionId, };
/**
 * The form now, and again whenever the file changes.
 */
export type WatchSettings = Record<symbol, never>;
/**
 * The usage of one session, or of all, now and whenever it changes.
 */
export type WatchUsage = { session: SessionId | null, };
export type WebOpened = { 
/**
 * It holds the login token, so it is shown to the user and written nowhere.
 */
url: string, notices: Array<{ en: string, zh: string }>, };
export type WebServed = { url: string, 
/**
 * Names and routes of ours that another plugin has.
 */
yielded: Array<string>, };
export type Welcome = { host: HostInfo, enginePid: number, 
/**
 * What this client's user should be told once.
 */
notices: Array<{ en: string, zh: string }>, };
export type Which = { "lastIn": string } | { "id": string };
/**
 * A question is the user's message that opened a turn.
 */
export type WhichQuestion = "last" | { "turn": number } | { "entry": number } | { "before": number } | { "seq": number };
export type WhichReply = "last" | { "entry": number } | { "message": string };
/**
 * Takes a prompt back out of the queue. False if it was not waiting there.
 */
export type Withdraw = { session: SessionId, requestId: string, };
export type WordChange = { "kept": string } | { "removed": string } | { "added": string };

export interface EngineMethods {
  'hello': { params: Hello, result: Welcome, item: null }
  'setup/check': { params: Check, result: Readiness, item: null }
  'setup/sandbox': { params: CheckSandbox, result: null, item: null }
  'setup/store': { params: CheckStore, result: null, item: null }
  'setup/discover': { params: Discover, result: Array<string>, item: null }
  'setup/login': { params: Login, result: null, item: null }
  'session/create': { params: Create, result: SessionId, item: null }
  'session/fork': { params: Fork, result: SessionId, item: null }
  'session/follow': { params: Follow, result: null, item: Array<Update> }
  'session/prompt': { params: Prompt, result: null, item: null }
  'session/withdraw': { params: Withdraw, result: boolean, item: null }
  'session/command': { params: RunCommand, result: null, item: null }
  'session/interrupt': { params: Interrupt, result: null, item: null }
  'session/stop': { params: Stop, result: null, item: null }
  'session/detach': { params: Detach, result: null, item: null }
  'session/offers': { params: ListOffers, result: Array<Offer>, item: null }
  'queue/read': { params: ReadQueued, result: string, item: null }
  'queue/update': { params: UpdateQueued, result: null, item: null }
  'images/check': { params: CheckImages, result: null, item: null }
  'decision/answer': { params: Decide, result: null, item: null }
  'usage/read': { params: ReadUsage, result: Usage, item: IndexProgress }
  'rewrite/run': { params: Rewrite, result: Rewritten, item: Progress }
  'session/resume': { params: Resume, result: SessionId, item: null }
  'library/find': { params: FindSessions, result: Array<ListedSession>, item: null }
  'library/refresh': { params: RefreshIndex, result: null, item: IndexProgress }
  'library/preview': { params: PreviewSession, result: Array<Said>, item: null }
  'library/rename': { params: RenameSession, result: string, item: null }
  'library/archive': { params: ArchiveSession, result: null, item: null }
  'reading/page': { params: ReadPage, result: TranscriptPage, item: ReplyPiece }
  'reading/tail': { params: TailEntries, result: null, item: Array<Update> }
  'reading/all': { params: ReadAllEntries, result: null, item: Array<Entry> }
  'reading/find': { params: FindEntry, result: number | null, item: null }
  'reading/lastReply': { params: ReadLastReply, result: string | null, item: null }
  'reading/zip': { params: ExportZip, result: null, item: null }
  'model/find': { params: FindModels, result: Models, item: null }
  'model/choose': { params: ChooseModel, result: null, item: null }
  'model/subagents': { params: ReadSubagentModels, result: Array<Route>, item: null }
  'model/allowSubagents': { params: AllowSubagentModels, result: null, item: null }
  'preset/list': { params: ListPresets, result: Array<PresetOffer>, item: null }
  'preset/choose': { params: ChoosePreset, result: null, item: null }
  'permission/list': { params: ListPermissions, result: Array<PermissionOffer>, item: null }
  'job/list': { params: ListJobs, result: null, item: Array<JobInfo> }
  'job/follow': { params: FollowJob, result: null, item: JobReport }
  'job/stop': { params: StopJob, result: null, item: null }
  'plugin/list': { params: ListPlugins, result: Array<PluginEntry>, item: null }
  'plugin/change': { params: ChangePlugin, result: PluginChanged, item: string }
  'files/complete': { params: Complete, result: Array<Candidate>, item: null }
}

export interface HostMethods {
  'host/hello': { params: Greet, result: HostInfo, item: null }
  'host/watch': { params: Watch, result: null, item: Activity }
  'host/exit': { params: Exit, result: null, item: null }
  'host/sandbox': { params: ProbeSandbox, result: boolean, item: null }
  'host/defaults': { params: ReadDefaults, result: Defaults, item: null }
  'host/catalog': { params: ReadCatalog, result: Array<Provider>, item: null }
  'host/model': { params: DescribeModel, result: ModelInfo, item: null }
  'host/discover': { params: DiscoverModels, result: Array<string>, item: null }
  'host/login': { params: SaveLogin, result: null, item: null }
  'host/generate': { params: Generate, result: Generated, item: Piece }
  'host/session/create': { params: Relayed<Create>, result: SessionId, item: null }
  'host/session/unarchive': { params: Unarchive, result: null, item: null }
  'host/session/fork': { params: Relayed<Fork>, result: SessionId, item: null }
  'host/session/facts': { params: ReadFacts, result: Facts, item: null }
  'host/session/follow': { params: FollowSession, result: null, item: Frame }
  'host/session/prompt': { params: SendPrompt, result: null, item: null }
  'host/session/unqueue': { params: Relayed<Withdraw>, result: boolean, item: null }
  'host/session/command': { params: ExecuteCommand, result: null, item: null }
  'host/session/cancel': { params: Cancel, result: null, item: null }
  'host/session/release': { params: Release, result: null, item: null }
  'host/offers': { params: Relayed<ListOffers>, result: Array<Offer>, item: null }
  'host/queue/read': { params: Relayed<ReadQueued>, result: string, item: null }
  'host/queue/update': { params: Relayed<UpdateQueued>, result: null, item: null }
  'host/images/limits': { params: ReadImageLimits, result: ImageLimits, item: null }
  'host/decide': { params: Relayed<Decide>, result: null, item: null }
  'host/library/held': { params: ReadHeld, result: Holdings, item: null }
  'host/library/watch': { params: WatchHeld, result: null, item: HeldSession }
  'host/library/stored': { params: ListStored, result: Array<StoredSession>, item: null }
  'host/library/read': { params: ReadSaid, result: SaidPage, item: null }
  'host/library/has': { params: IsStored, result: boolean, item: null }
  'host/library/marks': { params: ReadSessionMarks, result: SessionMarks, item: null }
  'host/library/rename': { params: SaveTitle, result: string, item: null }
  'host/library/archive': { params: PutInArchive, result: null, item: null }
  'host/reading/stretch': { params: ReadStretch, result: Stretch, item: Event }
  'host/reading/tail': { params: TailEvents, result: null, item: Frame }
  'host/reading/zip': { params: Relayed<ExportZip>, result: null, item: null }
  'host/controls/model/list': { params: ReadModels, result: Models, item: null }
  'host/controls/model/choose': { params: Relayed<ChooseModel>, result: null, item: null }
  'host/controls/model/subagents': { params: Relayed<ReadSubagentModels>, result: Array<Route>, item: null }
  'host/controls/model/allowSubagents': { params: Relayed<AllowSubagentModels>, result: null, item: null }
  'host/controls/preset/list': { params: Relayed<ListPresets>, result: Array<PresetOffer>, item: null }
  'host/controls/preset/choose': { params: Relayed<ChoosePreset>, result: null, item: null }
  'host/controls/permission/list': { params: Relayed<ListPermissions>, result: Array<PermissionOffer>, item: null }
  'host/controls/job/list': { params: Relayed<ListJobs>, result: null, item: Array<JobInfo> }
  'host/controls/job/follow': { params: Relayed<FollowJob>, result: null, item: JobReport }
  'host/controls/job/stop': { params: Relayed<StopJob>, result: null, item: null }
  'host/controls/plugin/list': { params: Relayed<ListPlugins>, result: Array<PluginEntry>, item: null }
  'host/controls/plugin/change': { params: Relayed<ChangePlugin>, result: PluginChanged, item: string }
}

export interface EngineMethods {
  'clarify/start': { params: ClarifyStart, result: null, item: ClarifyUpdate }
  'clarify/rejoin': { params: ClarifyRejoin, result: null, item: ClarifyUpdate }
  'clarify/act': { params: ClarifyAct, result: null, item: null }
  'clarify/wire': { params: ClarifyWire, result: Raw, item: null }
}

export interface HostMethods {
  'host/clarify/context': { params: ReadClarifyContext, result: ClarifyContext | null, item: null }
}

export interface EngineMethods {
  'branches/question': { params: ReadAskedQuestion, result: AskedQuestion, item: null }
  'branches/check': { params: CheckReask, result: FilePreview | null, item: null }
  'branches/reask': { params: Reask, result: Reasked, item: null }
  'branches/tree': { params: ReadBranchTree, result: BranchTree, item: null }
  'branches/watch': { params: WatchBranchTree, result: null, item: BranchTree }
  'branches/answer': { params: ReadBranchAnswer, result: BranchAnswerBody, item: null }
  'branches/choose': { params: ChooseBranchAnswer, result: null, item: null }
  'branches/open': { params: OpenBranch, result: SessionId, item: null }
  'branches/delete': { params: DeleteBranch, result: null, item: null }
  'branches/preview': { params: PreviewRestore, result: FilePreview | null, item: null }
  'branches/restore': { params: RestoreFiles, result: number, item: null }
  'branches/notices': { params: WatchCheckpointNotices, result: null, item: CheckpointNotice }
  'branches/skipped': { params: ReadSkippedCheckpoint, result: CheckpointNotice | null, item: null }
  'branches/takeNotices': { params: TakeRestoreNotices, result: Array<CheckpointNotice>, item: null }
  'branches/overtaken': { params: RecordingOvertaken, result: null, item: null }
  'branches/turnBegan': { params: TurnBegan, result: null, item: ToolHold }
  'branches/questionSent': { params: QuestionSent, result: null, item: null }
  'branches/turnEnded': { params: TurnEnded, result: null, item: null }
}

export interface HostMethods {
  'host/branches/outline': { params: ReadOutline, result: SessionOutline, item: null }
  'host/branches/exchange': { params: ReadExchange, result: Exchange, item: null }
  'host/branches/start': { params: StartBranch, result: SessionId, item: null }
  'host/session/resend': { params: Resend, result: null, item: null }
}

export interface EngineMethods {
  'advisor/offer': { params: WatchAdvisorOffer, result: null, item: AdvisorOffer | null }
  'advisor/consult': { params: ConsultAdvisor, result: Advice, item: null }
  'advisor/reminder': { params: ReadPlanReminder, result: string | null, item: null }
  'advisor/list': { params: ListAdvice, result: Array<SavedAdvice>, item: null }
}

export interface EngineMethods {
  'review/start': { params: StartReview, result: string, item: null }
  'review/stop': { params: StopReview, result: null, item: null }
  'review/follow': { params: FollowReview, result: KeptReview, item: KeptReview }
  'review/watch': { params: WatchReviews, result: null, item: Array<KeptReview> }
  'review/evidence': { params: ReadEvidence, result: CitedEvidence, item: null }
  'review/currentFile': { params: ReadCurrentFile, result: string, item: null }
  'review/inbox': { params: ListReviews, result: InboxPage, item: null }
  'review/mark': { params: MarkAnnotation, result: KeptReview, item: null }
  'review/resetIntents': { params: ResetIntents, result: KeptReview, item: null }
  'review/feedback': { params: ComposeFeedback, result: Feedback, item: null }
}

export interface HostMethods {
  'host/review/outline': { params: ReadLogOutline, result: LogOutline, item: null }
  'host/review/events': { params: ReadLoggedEvents, result: null, item: LoggedEvent }
}

export interface EngineMethods {
  'jev/key/status': { params: ReadJevKey, result: JevKey, item: null }
  'jev/key/set': { params: SetJevKey, result: JevKey, item: null }
  'jev/key/clear': { params: ClearJevKey, result: JevKey, item: null }
}

export interface HostMethods {
  'host/jev/has': { params: HasJevCredential, result: boolean, item: null }
  'host/jev/store': { params: StoreJevCredential, result: null, item: null }
  'host/jev/post': { params: PostToJev, result: JevPosted, item: null }
}

export interface EngineMethods {
  'explain/ask': { params: AskLesson, result: LessonCard, item: null }
  'explain/turn': { params: FindLessonTurn, result: number, item: null }
  'explain/source': { params: NameLessonSource, result: string | null, item: null }
  'explain/switch': { params: SwitchLearning, result: LearningStatus, item: null }
  'explain/status': { params: ReadLearningStatus, result: LearningStatus, item: null }
  'explain/watch': { params: WatchLearning, result: null, item: LearningNews }
  'explain/thread': { params: ReadLessons, result: LessonPage, item: null }
  'explain/card': { params: ReadLesson, result: LessonCard, item: null }
  'explain/feedback': { params: GiveLessonFeedback, result: null, item: null }
  'explain/reopen': { params: ReopenTopic, result: null, item: null }
  'explain/recall': { params: RecallTopic, result: null, item: null }
  'explain/inferences': { params: ReadInferences, result: Array<Inference>, item: null }
  'explain/correct': { params: CorrectInference, result: null, item: null }
  'explain/forget': { params: ForgetLearning, result: null, item: null }
  'explain/export': { params: ExportLessons, result: null, item: string }
}

export interface HostMethods {
  'host/explain/watch': { params: WatchCompletedTurns, result: null, item: CompletedTurn }
  'host/explain/turns': { params: ReadTurnSpans, result: TurnSpans, item: null }
}

export interface EngineMethods {
  'btw/ask': { params: Btw, result: Answered, item: Progress }
}

export interface HostMethods {
  'host/btw/openCalls': { params: ReadOpenCalls, result: Array<RequestedCall>, item: null }
}

export interface EngineMethods {
  'compat/snapshot': { params: TakeUsageSnapshot, result: UsageSnapshot, item: null }
  'compat/cancel': { params: CancelSideCall, result: SideCallState, item: null }
  'compat/models': { params: ListOptimizerModels, result: OptimizerReply, item: null }
  'compat/optimize': { params: Optimize, result: OptimizerReply, item: null }
}

export interface HostMethods {
  'host/compat/catalog': { params: ReadNamedCatalog, result: Array<NamedProvider>, item: null }
}

export interface EngineMethods {
  'setup/probe': { params: Probe, result: Probed, item: null }
}

export interface HostMethods {
  'host/probe': { params: ProbeHost, result: Probed, item: null }
}

export interface EngineMethods {
  'handover/giveWay': { params: GiveWay, result: null, item: null }
}

export interface HostMethods {
  'host/standBy': { params: StandBy, result: null, item: null }
}

export interface EngineMethods {
  'awaitStop': { params: AwaitStop, result: Renewal | null, item: null }
}

export interface HostMethods {
  'host/size': { params: ReadSize, result: number, item: null }
}

export interface EngineMethods {
  'settings/watch': { params: WatchSettings, result: null, item: SettingsForm }
  'settings/save': { params: SaveSettings, result: null, item: null }
}

export interface EngineMethods {
  'web/open': { params: OpenWeb, result: WebOpened, item: null }
  'web/attend': { params: Attend, result: null, item: null }
  'usage/watch': { params: WatchUsage, result: null, item: Usage }
  'words/compare': { params: CompareWords, result: Array<WordChange>, item: null }
}

export interface HostMethods {
  'host/web/port': { params: ReadWebPort, result: number | null, item: null }
  'host/web/serve': { params: ServeWeb, result: WebServed, item: null }
}
