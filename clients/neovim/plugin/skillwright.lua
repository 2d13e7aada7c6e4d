if vim.g.loaded_skillwright then
  return
end
vim.g.loaded_skillwright = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('skillwright needs Neovim 0.11 or later.', vim.log.levels.WARN)
  return
end

vim.api.nvim_create_user_command('Skillwright', function(given)
  local name, rest = given.args:match('^(%S*)%s*(.*)$')
  require('skillwright').run(name ~= '' and name or nil, rest ~= '' and rest or nil)
end, {
  nargs = '*',
  desc = 'Run a skillwright command',
  complete = function(lead, line, position)
    return require('skillwright').complete(lead, line:sub(1, position))
  end,
})

local group = vim.api.nvim_create_augroup('skillwright', {})

vim.api.nvim_create_autocmd('LspTokenUpdate', {
  group = group,
  pattern = '*.md',
  callback = function(event)
    require('skillwright.highlights').colour(event.buf, event.data.client_id, event.data.token)
  end,
})

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'skillwright' then
      require('skillwright.buffers').set_up(client, event.buf)
    end
  end,
})

if vim.g.skillwright_enable ~= false then
  vim.lsp.enable('skillwright')
end
