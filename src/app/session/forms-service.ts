// What the forms' worker offers.
import { proxy, wrap } from 'comlink';
import type { AssemblyProgress } from '../../analysis/assembly/assemble';
import type { Form, Outcome } from '../../analysis/assembly/outcome';
import type { AssemblyRequest } from '../../analysis/assembly/request';
import type { Decisions } from '../../analysis/review/decisions';
import { Assembler, type FormsFit } from '../../jobs/assembly';
import type { QuestionForecast } from '../../models/questions/results';
import type { Printing } from '../../report/assembly/printable';
import type { Session } from './session';

export interface FormsProgress extends Omit<AssemblyProgress, 'soFar'> {
  /** Stop ends the worker, so the page must already hold the best answer. */
  soFar?: Outcome;
}

export interface FormsJob {
  fit(): FormsFit | null;
  assemble(
    request: AssemblyRequest,
    questions: QuestionForecast[],
    onProgress: (progress: FormsProgress) => void,
  ): Promise<Outcome>;
}

export const formsService = {
  async open(session: MessagePort, decisions: Decisions, earlier: FormsFit | null) {
    const bank = await wrap<Session>(session).bank();
    session.close();
    const assembler = new Assembler(bank, decisions, earlier);
    return proxy<FormsJob>({
      fit: () => assembler.fit(),
      assemble: (request, questions, onProgress) =>
        assembler.assemble(request, questions, (progress) => onProgress({ ...progress, soFar: progress.soFar?.() })),
    });
  },

  async print(form: Form, printing: Printing): Promise<string> {
    return (await import('../../report/assembly/printable')).printableForm(form, printing);
  },
};
