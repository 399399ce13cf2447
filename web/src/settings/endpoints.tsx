// What the lists of sources and of bridges have in common.
import { Pencil, Plus, RotateCw, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { SelectField, TextField, withFields } from "../parts/fields.js";
import "../styles/settings.css";
import { useBridge } from "./bridge-api.js";

export interface Endpoint {
  name: string;
  url: string;
  protocol: string;
  token?: string;
}

/** Undefined while it is being tested. */
export type Standing = { isReady: boolean; detail: string } | undefined;

export function Readiness({ standing }: { standing: Standing }) {
  const tone = standing ? (standing.isReady ? "good" : "error") : "";
  return (
    <small className={`readiness ${tone}`} role="status">
      <b>{standing ? (standing.isReady ? "Ready" : "Not ready") : "Testing…"}</b> {standing?.detail}
    </small>
  );
}

export function RuntimeReadiness({ model }: { model: string }) {
  const probe = useBridge("/health?probe=1");
  const reach = probe.isFetching ? undefined : probe.data?.runtimeConnection.reachability;
  const detail = reach?.ok ? model : `${reach?.message} Check the runtime's URL and key.`;
  return <Readiness standing={reach && { isReady: reach.ok, detail }} />;
}

interface FormProps {
  noun: string;
  protocols: Record<string, string>;
  /** The form closes once this has resolved. */
  onSave(endpoint: Endpoint): Promise<unknown>;
}

interface RowProps extends FormProps {
  endpoint: Endpoint;
  /** The check box or radio button that selects it. */
  control: ReactNode;
  standing: Standing;
  children?: ReactNode;
  onTest(): void;
  onRemove(): void;
}

export function EndpointRow({ endpoint, control, standing, children, onTest, onRemove, ...form }: RowProps) {
  const [isEditing, setIsEditing] = useState(false);
  const actions = [
    ["Test", RotateCw, onTest],
    ["Edit", Pencil, () => setIsEditing(!isEditing)],
    ["Remove", Trash2, onRemove],
  ] as const;
  return (
    <li className="endpoint">
      <div className="row">
        {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is passed in */}
        <label className="check">
          {control} <span>{endpoint.name}</span>
        </label>
        {actions.map(([verb, Icon, onClick]) => (
          <button
            key={verb}
            type="button"
            className="icon"
            title={verb}
            aria-label={`${verb} ${endpoint.name}`}
            onClick={onClick}
          >
            <Icon />
          </button>
        ))}
      </div>
      <small>
        {form.protocols[endpoint.protocol]} · {endpoint.url}
      </small>
      <Readiness standing={standing} />
      {children}
      {isEditing && <EndpointForm {...form} endpoint={endpoint} onClose={() => setIsEditing(false)} />}
    </li>
  );
}

export function AddEndpoint(form: FormProps) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <div className="add-endpoint">
      <button type="button" className="plain" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
        <Plus /> Add a {form.noun}
      </button>
      {isOpen && <EndpointForm {...form} onClose={() => setIsOpen(false)} />}
    </div>
  );
}

function EndpointForm({
  noun,
  protocols,
  endpoint,
  onSave,
  onClose,
}: FormProps & { endpoint?: Endpoint; onClose(): void }) {
  const first = useRef<HTMLInputElement>(null);
  const opener = useRef(document.activeElement);
  useEffect(() => first.current?.focus(), []);
  const close = (): void => {
    if (opener.current instanceof HTMLElement) opener.current.focus();
    onClose();
  };
  const save = withFields(({ url = "", name, protocol = "", token }) => {
    // A failure is shown by whoever saves, and leaves the form as it is.
    onSave({ url, name: name || new URL(url).host, protocol, ...(token && { token }) }).then(close, () => {});
  });
  return (
    <form className="fields" aria-label={`${endpoint ? "Edit" : "New"} ${noun}`} onSubmit={save}>
      <TextField
        ref={first}
        label="URL"
        name="url"
        type="url"
        required
        placeholder="http://127.0.0.1:…"
        defaultValue={endpoint?.url}
      />
      <SelectField label="Protocol" name="protocol" options={protocols} defaultValue={endpoint?.protocol} />
      <TextField label="Name" name="name" placeholder="Optional" defaultValue={endpoint?.name} />
      <TextField label="Token" name="token" type="password" placeholder={endpoint ? "Unchanged" : "If it needs one"} />
      <div className="row">
        <button type="submit" className="primary">
          Save and test
        </button>
        <button type="button" onClick={close}>
          Cancel
        </button>
      </div>
    </form>
  );
}
