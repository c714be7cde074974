// PyScript, which finds the page's <script type="py"> and runs it.
import { hooks } from "@pyscript/core";

// PyScript evaluates this hook from text, which the Content-Security-Policy forbids. Only its workers need it.
hooks.worker.onBeforeRunAsync.clear();

export function onPythonError(report) {
  hooks.main.onReady.add(({ io }) => {
    io.stderr = (error) => {
      console.error(error);
      report(error);
    };
  });
}
