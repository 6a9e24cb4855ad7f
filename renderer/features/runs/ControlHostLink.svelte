<script lang="ts">
  import Button from '../../components/Button.svelte'
  import { editControlHost } from './actions'
</script>

<div class="row">
  <Button onclick={editControlHost}>Control host…</Button>
  <span class="small muted">How to reach it over SSH, and where its Ansible is.</span>
</div>
