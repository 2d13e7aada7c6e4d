-- Reports and transcripts: files that the server writes, and that the user only reads.
local M = {}

---@param client vim.lsp.Client
---@param file string
function M.is_generated(client, file)
  local folder = vim.tbl_get(client.server_capabilities, 'experimental', 'skillwright', 'generatedFolder')
  return folder ~= nil and vim.fs.relpath(vim.uri_to_fname(folder), file) ~= nil
end

local function scroll_other_windows(bufnr)
  for _, window in ipairs(vim.fn.win_findbuf(bufnr)) do
    if window ~= vim.api.nvim_get_current_win() then
      vim.api.nvim_win_set_cursor(window, { vim.api.nvim_buf_line_count(bufnr), 0 })
    end
  end
end

--- The server's edits are not the user's to save, and a growing transcript stays in view.
---@param bufnr integer
function M.set_up(bufnr)
  vim.bo[bufnr].buftype = 'nowrite'
  vim.bo[bufnr].swapfile = false
  vim.b[bufnr].skillwright_generated = true
  vim.api.nvim_buf_attach(bufnr, false, {
    on_lines = function(_, _, _, first_changed)
      if first_changed > 0 then
        vim.schedule_wrap(scroll_other_windows)(bufnr)
      end
    end,
  })
end

--- Shows a generated file beside the user's own. Neovim would put it in their window.
---@type lsp.Handler
function M.show_document(err, params, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  if params.external or not (client and M.is_generated(client, vim.uri_to_fname(params.uri))) then
    return vim.lsp.handlers['window/showDocument'](err, params, context)
  end
  local bufnr = vim.uri_to_bufnr(params.uri)
  local window = vim.fn.bufwinid(bufnr)
  if window == -1 then
    window = vim.iter(vim.api.nvim_tabpage_list_wins(0)):find(function(each)
      return vim.b[vim.api.nvim_win_get_buf(each)].skillwright_generated
    end) or vim.api.nvim_open_win(0, false, { split = vim.o.columns >= 120 and 'right' or 'below' })
    vim.api.nvim_win_set_buf(window, bufnr)
  end
  if params.takeFocus then
    vim.api.nvim_set_current_win(window)
  end
  return { success = true }
end

return M
