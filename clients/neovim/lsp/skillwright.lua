local buffers = require('skillwright.buffers')

---@type vim.lsp.Config
return {
  cmd = require('skillwright.server').default_command(),
  filetypes = buffers.FILETYPES,
  root_dir = function(bufnr, start)
    if buffers.is_wanted(bufnr) then
      start(vim.fs.root(bufnr, '.git') or vim.fn.getcwd())
    end
  end,
  -- One server serves every folder. A transcript lies outside the project, and must reach the server that writes it.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  handlers = { ['window/showDocument'] = require('skillwright.generated').show_document },
  on_init = buffers.attach_loaded,
}
