<script lang="ts">
  interface Props {
    type: 'radio' | 'checkbox';
    name: string;
    title: string;
    summary: string;
    footer?: string;
    checked: boolean;
    disabled?: boolean;
    onchange: () => void;
  }

  const { title, summary, footer, ...input }: Props = $props();
</script>

<label class={{ checked: input.checked, disabled: input.disabled }}>
  <span class="title"><input {...input} aria-label={title} /> {title}</span>
  <span class="small muted">{summary}</span>
  {#if footer}<span class="small footer">{footer}</span>{/if}
</label>

<style>
  label {
    display: flex;
    flex-direction: column;
    gap: 4px;
    padding: 11px 12px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    cursor: pointer;
  }
  .checked {
    border-color: var(--accent);
    background: var(--accent-soft);
    box-shadow: 0 0 0 1px var(--accent);
  }
  .disabled {
    border-style: dashed;
    color: var(--muted);
    cursor: default;
  }
  .title {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  input {
    margin: 0 3px 0 0;
    vertical-align: -1px;
  }
  .footer {
    margin-top: auto;
    font-weight: 550;
  }
</style>
