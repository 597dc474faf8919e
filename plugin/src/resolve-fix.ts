// DSH's single-file runtime packs the directory picker only below its implementations, where the workspace
// controller cannot find it. When that one import fails, look for it from an implementation instead.
import { registerHooks } from 'node:module'

const PICKER = '@deepseek-ai/dsh-host-directory-picker'

registerHooks({
  resolve(specifier, context, next) {
    try {
      return next(specifier, context)
    } catch (error) {
      if (specifier !== PICKER) throw error
      return next(specifier, { ...context, parentURL: next(`${PICKER}-browse`, context).url })
    }
  },
})
