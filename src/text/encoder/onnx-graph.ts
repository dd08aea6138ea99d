import { PbfWriter } from 'pbf';

/** Element types, as onnx.proto numbers them. */
export const FLOAT = 1;
export const INT64 = 7;

const IR_VERSION = 8;
const OPSET = 17;

type Write = (out: PbfWriter) => void;
type Attribute = { int: number } | { float: number } | { ints: number[] };

/** Writes the little of ONNX's protocol buffer that an encoder needs. Field numbers are those of onnx.proto. */
export class OnnxGraph {
  private readonly parts: Write[] = [];

  input(name: string, type: number, dimensions: string[]): string {
    return this.declare(11, name, type, dimensions);
  }

  output(name: string, value: string, dimensions: string[]): void {
    this.node('Identity', [value], {}, name);
    this.declare(12, name, FLOAT, dimensions);
  }

  /** Adds an operator, and returns the name of its result. */
  node(
    operator: string,
    inputs: string[],
    attributes: Record<string, Attribute> = {},
    result = this.freshName(),
  ): string {
    this.add(1, (out) => {
      for (const input of inputs) out.writeStringField(1, input);
      out.writeStringField(2, result);
      out.writeStringField(4, operator);
      for (const [name, attribute] of Object.entries(attributes))
        message(out, 5, () => writeAttribute(out, name, attribute));
    });
    return result;
  }

  scalar(value: number): string {
    return this.tensor(FLOAT, [], (out) => out.writePackedFloat(4, [value]));
  }

  integers(values: number[]): string {
    return this.tensor(INT64, [values.length], (out) =>
      out.writeBytesField(9, new Uint8Array(BigInt64Array.from(values, BigInt).buffer)),
    );
  }

  /** Floats that are a byte range of another file. */
  external(shape: number[], range: { location: string; offset: number; length: number }): string {
    return this.tensor(FLOAT, shape, (out) => {
      for (const [key, value] of Object.entries(range)) {
        message(out, 13, () => {
          out.writeStringField(1, key);
          out.writeStringField(2, String(value));
        });
      }
      out.writeVarintField(14, 1);
    });
  }

  encode(): Uint8Array<ArrayBuffer> {
    const out = new PbfWriter();
    out.writeVarintField(1, IR_VERSION);
    message(out, 7, () => {
      out.writeStringField(2, 'encoder');
      for (const write of this.parts) write(out);
    });
    message(out, 8, () => out.writeVarintField(2, OPSET));
    return out.finish().slice();
  }

  private tensor(type: number, shape: number[], writeData: Write): string {
    const name = this.freshName();
    this.add(5, (out) => {
      for (const size of shape) out.writeVarintField(1, size);
      out.writeVarintField(2, type);
      out.writeStringField(8, name);
      writeData(out);
    });
    return name;
  }

  private declare(field: number, name: string, type: number, dimensions: string[]): string {
    this.add(field, (out) => {
      const writeShape = (): void =>
        dimensions.forEach((dimension) => message(out, 1, () => out.writeStringField(2, dimension)));
      const writeTensorType = (): void => {
        out.writeVarintField(1, type);
        message(out, 2, writeShape);
      };
      out.writeStringField(1, name);
      message(out, 2, () => message(out, 1, writeTensorType));
    });
    return name;
  }

  private add(field: number, write: Write): void {
    this.parts.push((out) => message(out, field, () => write(out)));
  }

  private freshName(): string {
    return `value${this.parts.length}`;
  }
}

function message(out: PbfWriter, field: number, writeFields: () => void): void {
  out.writeMessage(field, writeFields, undefined);
}

function writeAttribute(out: PbfWriter, name: string, attribute: Attribute): void {
  out.writeStringField(1, name);
  if ('float' in attribute) out.writeFloatField(2, attribute.float);
  else if ('int' in attribute) out.writeVarintField(3, attribute.int);
  else for (const value of attribute.ints) out.writeVarintField(8, value);
  out.writeVarintField(20, 'float' in attribute ? 1 : 'int' in attribute ? 2 : 7);
}
