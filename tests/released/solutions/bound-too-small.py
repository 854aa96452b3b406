class Solution:
    def calculateMinimumHP(self, d):
        m,n=len(d),len(d[0])
        def ok(h):
            b=[-inf]*n; b[0]=h
            for r in d:
                l=-inf
                for j in range(n):
                    l=max(l,b[j])+r[j]
                    if l<=0: l=-inf
                    b[j]=l
            return b[-1]>0
        lo,hi=1,1000*(m+n-1)
        while lo<hi:
            k=(lo+hi)//2
            if ok(k): hi=k
            else: lo=k+1
        return lo
