// Sotto in DSH's page. A feature is a folder whose `install` puts its components into the page's slots.
//
// `page/` reaches the page, its composer, its language and the engine; `ui/` has what features draw alike. Nothing here
// decides anything: a rule that the terminal also needs is in the engine.

import * as advisor from './advisor'
import * as branches from './branches'
import * as btw from './btw'
import * as clarify from './clarify'
import * as explain from './explain'
import * as jev from './jev'
import { attach } from './page'
import type { Context } from './page/dsh'
import * as presence from './page/presence'
import * as review from './review'
import * as rewrite from './rewrite'
import * as settings from './settings'
import * as notices from './ui/notices'
import * as usage from './usage'
import './ui/shared.css'

/** The page refuses to start if a plugin waits for a service, so ours waits in a scope of its own. */
export function apply(ctx: Context): void {
  ctx.inject(['slots', 'locale', 'remote'], installAll)
}

/** An error that left this function would replace the whole page, so each feature fails alone. */
function installAll(ctx: Context): void {
  const features = {
    notices,
    presence,
    rewrite,
    clarify,
    btw,
    branches,
    advisor,
    review,
    jev,
    explain,
    usage,
    settings,
  }
  for (const [name, { install }] of Object.entries({ page: { install: () => attach(ctx) }, ...features })) {
    try {
      install()
    } catch (error) {
      console.error(`sotto: ${name} is off in this page`, error)
    }
  }
}
