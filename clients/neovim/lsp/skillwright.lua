local buffers = require('skillwright.buffers')

--- A dialog would take the next keys for its answer. Refused, the server asks by a diagnostic and code actions.
---@type lsp.Handler
local function ask_unless_typing(...)
  if vim.fn.mode():match('^[iRct]') then
    return nil, vim.lsp.rpc.rpc_response_error(vim.lsp.protocol.ErrorCodes.RequestFailed, 'The user is typing.')
  end
  return vim.lsp.handlers['window/showMessageRequest'](...)
end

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
  handlers = {
    ['window/showDocument'] = require('skillwright.generated').show_document,
    ['window/showMessageRequest'] = ask_unless_typing,
  },
  on_init = buffers.attach_loaded,
}
