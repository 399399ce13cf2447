import { type ComponentProps, type SubmitEvent, useId } from "react";

interface Labelled {
  label: string;
  hint?: string;
}

export function TextField({ label, hint, ...input }: Labelled & ComponentProps<"input">) {
  const id = useId();
  const autoComplete = input.type === "password" ? "new-password" : "off";
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        aria-describedby={hint && `${id}-hint`}
        autoComplete={autoComplete}
        spellCheck={false}
        {...input}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

type SelectProps = { label: string; options: Record<string, string> } & ComponentProps<"select">;

export function SelectField({ label, options, ...select }: SelectProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select}>
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export type Fields = Record<string, string | undefined>;

/** A submit handler that is given the form's fields by name. */
export function withFields(take: (fields: Fields) => void) {
  return (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    take(
      Object.fromEntries([...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()])),
    );
  };
}
