// Images on their way into a prompt or a command.

import { readFile } from 'node:fs/promises'
import type { CheckedImage } from '../generated/protocol'
import type { Block, Context } from './dsh'
import type { Handlers } from './rpc'
import { need } from './services'

export function imageHandlers(ctx: Context): Handlers<'host/images/limits'> {
  return {
    'host/images/limits': async ({ route }, { signal }) => {
      const { inputModalities } = await need(ctx, 'llm').resolveModelInfo(route.provider, route.model, signal)
      return { ...need(ctx, 'attachments').imageLimits, modelTakesImages: inputModalities?.includes('image') ?? false }
    },
  }
}

export function encodeImages(images: CheckedImage[]): Promise<Block[]> {
  const encode = async ({ name, path, mediaType }: CheckedImage): Promise<Block & Record<string, string>> => ({
    type: 'image',
    name,
    mediaType,
    data: await readFile(path, 'base64'),
  })
  return Promise.all(images.map(encode))
}
