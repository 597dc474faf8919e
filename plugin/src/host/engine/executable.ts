export function engineExecutable(): string {
  const executable = process.env.SOTTO_ENGINE
  if (!executable) throw new Error('SOTTO_ENGINE does not name the sotto executable')
  return executable
}
