-- `:Skillwright`. The server says which commands there are and what each must ask.
local server = require('skillwright.server')

local M = {}

local PREFIX = 'skillwright.'
local LIST_TIMEOUT_MS = 5000

local function complain(message)
  vim.notify('skillwright: ' .. message, vim.log.levels.ERROR)
end

local function menu(client)
  return vim.tbl_get(client.server_capabilities, 'experimental', 'skillwright', 'commands') or {}
end

local function entry_named(client, name)
  return vim.iter(menu(client)):find(function(entry)
    return entry.name == name
  end)
end

local function names_of(items)
  return vim.tbl_map(function(item)
    return item.name
  end, items)
end

--- The file and line of the cursor. A buffer without a file stands for the working directory.
local function here()
  if (vim.bo.buftype ~= '' and not vim.b.skillwright_generated) or vim.api.nvim_buf_get_name(0) == '' then
    return { uri = vim.uri_from_fname(vim.fn.getcwd()) }
  end
  return { uri = vim.uri_from_bufnr(0), line = vim.fn.line('.') - 1 }
end

local function skill_names(client)
  local params = { command = PREFIX .. 'list', arguments = { here() } }
  local response = client:request_sync('workspace/executeCommand', params, LIST_TIMEOUT_MS, 0)
  return names_of(vim.tbl_get(response or {}, 'result', 'skills') or {})
end

local function ask(client, question, on_answer)
  local prompt = question.prompt .. ': '
  if question.holds == 'skill' then
    vim.ui.select(skill_names(client), { prompt = prompt }, on_answer)
  else
    vim.ui.input({ prompt = prompt, completion = question.holds == 'folder' and 'dir' or nil }, on_answer)
  end
end

local function execute(client, entry, first_answer)
  local bufnr, input = vim.api.nvim_get_current_buf(), here()
  local function continue(index, given)
    local question = entry.questions[index]
    if not question then
      return client:exec_cmd({ command = PREFIX .. entry.name, arguments = { input } }, { bufnr = bufnr })
    end
    local function on_answer(answer)
      if answer and (answer ~= '' or question.isOptional) then
        input[question.key] = question.holds == 'folder' and vim.uri_from_fname(vim.fs.abspath(answer)) or answer
        continue(index + 1)
      end
    end
    if given then
      on_answer(given)
    else
      ask(client, question, on_answer)
    end
  end
  continue(1, first_answer)
end

--- Runs a command of the server at the cursor.
---@param name? string Without one, the user picks it.
---@param answer? string The answer to the command's first question.
function M.run(name, answer)
  local client = server.ensure()
  if not client then
    return complain('the server did not start. See :checkhealth skillwright')
  end
  if not name then
    local function format_item(entry)
      return ('%s: %s'):format(entry.title, entry.summary)
    end
    return vim.ui.select(menu(client), { prompt = 'Skillwright', format_item = format_item }, function(entry)
      return entry and execute(client, entry)
    end)
  end
  local entry = entry_named(client, name)
  if not entry then
    return complain(('there is no command %s. Try: %s'):format(name, table.concat(names_of(menu(client)), ', ')))
  end
  if answer and #entry.questions == 0 then
    return complain(('%s takes no argument.'):format(name))
  end
  execute(client, entry, answer or (vim.tbl_get(entry, 'questions', 1, 'isOptional') and ''))
end

--- Completes the command line up to the cursor.
---@param lead string
---@param line string
---@return string[]
function M.complete(lead, line)
  local client = server.ensure()
  if not client then
    return {}
  end
  local name = line:match('Sk%a*%s+(%S+)%s')
  local holds = name and vim.tbl_get(entry_named(client, name) or {}, 'questions', 1, 'holds')
  if holds == 'folder' then
    return vim.fn.getcompletion(lead, 'dir')
  end
  local candidates = not name and names_of(menu(client)) or holds == 'skill' and skill_names(client) or {}
  return vim.tbl_filter(function(candidate)
    return vim.startswith(candidate, lead)
  end, candidates)
end

return M
