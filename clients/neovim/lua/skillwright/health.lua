local M = {}

local OLDEST_NODE = 20

local function check_node()
  if vim.fn.executable('node') == 0 then
    return vim.health.error('`node` is not on PATH', ('Install Node.js %d or later.'):format(OLDEST_NODE))
  end
  local version = vim.trim(vim.system({ 'node', '--version' }):wait().stdout)
  if (tonumber(version:match('%d+')) or 0) < OLDEST_NODE then
    return vim.health.error(('Node.js %s is older than %d'):format(version, OLDEST_NODE))
  end
  vim.health.ok('Node.js ' .. version)
end

local function check_server()
  local command = vim.lsp.config.skillwright.cmd
  if type(command) == 'table' then
    vim.health.info('Command: ' .. table.concat(command, ' '))
    if vim.fn.executable(command[1]) == 0 then
      local advice = 'Install the skillwright package, or set `cmd`. See :help skillwright-options'
      return vim.health.error(('`%s` is not executable'):format(command[1]), advice)
    end
  end
  local client = require('skillwright.server').ensure()
  if not client then
    return vim.health.error('The server did not start', 'Read ' .. vim.lsp.log.get_filename())
  end
  vim.health.ok(('Server %s answers, started in %s'):format(client.server_info.version, client.root_dir))
end

function M.check()
  vim.health.start('skillwright')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  check_node()
  check_server()
  if vim.g.skillwright_enable == false then
    vim.health.info("vim.g.skillwright_enable is false: buffers attach only after vim.lsp.enable('skillwright')")
  end
end

return M
