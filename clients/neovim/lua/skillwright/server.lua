-- Finds and starts the language server.
local M = {}

local START_TIMEOUT_MS = 10000

--- The server of the package that this plugin came in, else the one on PATH.
---@return string[]
function M.default_command()
  local here = vim.uv.fs_realpath(debug.getinfo(1, 'S').source:sub(2))
  local beside = vim.fs.normalize(vim.fs.joinpath(vim.fs.dirname(here), '../../../../dist/skillwright.cjs'))
  if vim.uv.fs_stat(beside) then
    return { 'node', beside, 'lsp' }
  end
  return { 'skillwright', 'lsp' }
end

---@return vim.lsp.Client?
function M.running()
  return vim.iter(vim.lsp.get_clients({ name = 'skillwright' })):find(function(client)
    return not client:is_stopped()
  end)
end

--- Starts a server where none runs, so that commands work from any buffer.
---@return vim.lsp.Client?
function M.ensure()
  if not M.running() then
    local config = vim.deepcopy(vim.lsp.config.skillwright)
    config.root_dir = vim.fs.root(0, '.git') or vim.fn.getcwd()
    local id = vim.lsp.start(config, { attach = false, reuse_client = config.reuse_client })
    vim.wait(START_TIMEOUT_MS, function()
      return M.running() ~= nil or not (id and vim.lsp.get_client_by_id(id))
    end, 10)
  end
  return M.running()
end

return M
