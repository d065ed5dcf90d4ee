-- Waits for the hint in the open file, prints it and its hover, applies the preferred fix, and saves.
local function wait_for(what, condition)
  if not vim.wait(60000, condition, 20) then
    io.stderr:write("never saw " .. what .. "\n")
    vim.cmd("cquit")
  end
end

wait_for("a hint", function() return #vim.diagnostic.get(0) == 1 end)
local hint = vim.diagnostic.get(0)[1]
print("marked: " .. vim.api.nvim_buf_get_text(0, hint.lnum, hint.col, hint.end_lnum, hint.end_col, {})[1])
print(hint.message)

vim.api.nvim_win_set_cursor(0, { hint.lnum + 1, hint.col })
vim.lsp.buf.hover()
wait_for("a hover", function() return vim.b.lsp_floating_preview ~= nil end)
print(table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true), "\n"))

vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait_for("the fix", function() return vim.bo.modified end)
wait_for("the hint go", function() return #vim.diagnostic.get(0) == 0 end)
vim.cmd("write | qall")
