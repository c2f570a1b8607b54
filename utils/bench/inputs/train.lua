-- A CSV report, a heap, permutations from a generator, generated functions, and the game of life.
local state = 3
local function pick(n) state = (state * 1103515245 + 12345) & 0x7fffffff return (state >> 8) % n end

local lines = {}
for i = 1, 2500 do lines[i] = string.format("%d,city%d,%s", i, pick(60), tostring(pick(9000) / 4)) end
local totals, names = {}, {}
for line in table.concat(lines, "\n"):gmatch("[^\n]+") do
  local city, amount = line:match("^%d+,(%w+),(.*)$")
  if not totals[city] then names[#names + 1] = city end
  totals[city] = (totals[city] or 0) + tonumber(amount)
end
table.sort(names, function(a, b) return totals[a] > totals[b] end)
print(names[1]:upper() .. " " .. names[#names]:sub(2):gsub("%d", "<%0>"))

local Heap = {}
Heap.__index = Heap
local Job = { __lt = function(a, b) return a.due < b.due end }
function Heap:push(job)
  local at = #self + 1
  while at > 1 and job < self[at // 2] do self[at], at = self[at // 2], at // 2 end
  self[at] = job
end
function Heap:pop()
  local top, last, at = self[1], table.remove(self), 1
  if #self == 0 then return top end
  while 2 * at <= #self do
    local child = 2 * at
    if child < #self and self[child + 1] < self[child] then child = child + 1 end
    if not (self[child] < last) then break end
    self[at], at = self[child], child
  end
  self[at] = last
  return top
end
local heap, late = setmetatable({}, Heap), 0
for _ = 1, 3000 do heap:push(setmetatable({ due = pick(100000) * 0.5 }, Job)) end
for i = 1, 3000 do late = late + math.floor(heap:pop().due / i) end
print(late)

local function permute(items, n)
  if n == 1 then return coroutine.yield(items) end
  for i = 1, n do
    items[i], items[n] = items[n], items[i]
    permute(items, n - 1)
    items[i], items[n] = items[n], items[i]
  end
end
local weight = 0
for items in coroutine.wrap(function() permute({ 1, 2, 3, 4, 5, 6, 7 }, 7) end) do
  for i, item in ipairs(items) do weight = weight + math.abs(item - i) end
end
print(weight)

local sum = 0
for i = 1, 600 do
  local source = "local a, b = ... local t = {n = a, 'x'} if a % " .. pick(9) .. " == 0 then return t.n end return b"
  local ok, value = pcall(load(source), i, pick(50))
  sum = sum + (ok and value or -1)
end
print(sum)

local alive = {}
for _ = 1, 400 do alive[pick(32) * 64 + pick(32)] = true end
for _ = 1, 25 do
  local near, born = {}, {}
  for cell in pairs(alive) do
    for _, step in ipairs { -65, -64, -63, -1, 1, 63, 64, 65 } do near[cell + step] = (near[cell + step] or 0) + 1 end
  end
  for cell, n in pairs(near) do born[cell] = n == 3 or n == 2 and alive[cell] or nil end
  alive = born
end
sum = 0
for cell in pairs(alive) do sum = sum + cell end
print(sum)
