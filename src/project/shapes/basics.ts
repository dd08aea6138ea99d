// The shapes in this folder are the file format. They spell out every name, so that no change elsewhere can alter it.
import * as v from 'valibot';

/** A type with its optional fields made plain, since those would not stop two types from passing for each other. */
type Outline<Type> = Type extends ArrayBufferView & { [Symbol.toStringTag]: infer Name }
  ? Name
  : Type extends ReadonlyMap<infer Key, infer Value>
    ? { key: Key; value: Outline<Value> }
    : Type extends readonly (infer Element)[]
      ? Outline<Element>[]
      : Type extends object
        ? { [Key in keyof Required<Type>]: [Outline<Required<Type>[Key]>, object extends Pick<Type, Key> ? 1 : 0] }
        : Type;
type Same<A, B> = [Outline<A>, Outline<B>] extends [Outline<B>, Outline<A>] ? unknown : never;

/**
 * Holds a saved shape to the type that the program uses. If this does not compile, that type has changed, and projects
 * that users have saved must still open: see "Changing the format" in docs/projects.md.
 */
export function shapeOf<Type>() {
  return <Schema extends v.GenericSchema>(schema: Schema & Same<v.InferOutput<Schema>, Type>) =>
    schema as v.GenericSchema as v.GenericSchema<Type>;
}

/** NaN too, which `v.number` refuses. */
export const number = v.custom<number>((value) => typeof value === 'number');
export const numbers = v.array(number);
export const text = v.string();
export const texts = v.array(text);
export const flag = v.boolean();
export const flags = v.array(flag);
export const bytes = v.custom<Uint8Array>((value) => value instanceof Uint8Array);
export const integers = v.custom<Int32Array>((value) => value instanceof Int32Array);
export const singles = v.custom<Float32Array>((value) => value instanceof Float32Array);
export const doubles = v.custom<Float64Array>((value) => value instanceof Float64Array);

/** Fields of one kind. */
export function each<Schema extends v.GenericSchema, const Name extends string>(schema: Schema, ...names: Name[]) {
  return Object.fromEntries(names.map((name) => [name, schema])) as Record<Name, Schema>;
}

/** By a name of the user's. `v.record` would pass over one such as "constructor" unchecked. */
export function dictionary<Value>(schema: v.GenericSchema<Value>) {
  return v.custom<Record<string, Value>>(
    (value) => value instanceof Object && Object.values(value).every((member) => v.is(schema, member)),
  );
}
