// DSH only warns when a plugin is skipped or fails, and runs on. Without ours nobody could reach this host or ask it
// to exit. The check lives outside the package so that it still runs when the package does not.
const ACTIVE = 2

export const inject = ['appReady', 'appExit', 'loader']

export function apply(ctx) {
  ctx.effect(() =>
    ctx.appReady.onReady(() => {
      const row = [...ctx.loader.entries()].find((entry) => entry.options.id === 'sotto')
      if (row?.fiber?.state === ACTIVE) return
      console.error('sotto: the host started without the dsh-sotto plugin')
      ctx.appExit(1)
    }),
  )
}
